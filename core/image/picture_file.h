// SPDX-License-Identifier: GPL-3.0-or-later
// Reading and writing picture files.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// The picture as the core takes it everywhere: 8-bit sRGB in R, G, B order, upright, with anything
// transparent laid over white.
cv::Mat3b read_picture(const std::filesystem::path& path);

// Writes 8-bit grey, grey and alpha, or RGB, in the format of the extension and with no metadata.
void write_picture(const std::filesystem::path& path, const cv::Mat& picture);

}  // namespace facesketch
