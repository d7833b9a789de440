// SPDX-License-Identifier: GPL-3.0-or-later
// A mask that the user gives in place of the matte.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// White is drawn; black and transparency are not. Throws an Error that names the file unless it has
// the shape of the picture and some white.
cv::Mat1b read_mask(const std::filesystem::path& file, cv::Size picture);

}  // namespace facesketch
