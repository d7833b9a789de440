// SPDX-License-Identifier: GPL-3.0-or-later
// Reading and writing picture files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

namespace facesketch {

inline constexpr std::int64_t kMaxPixels = 256'000'000;

// Whether the extension is that of a picture. Some of these need a loader that may be missing.
bool has_picture_extension(const std::filesystem::path& path);

// The number of pixels, read from the file's header. Throws as read_picture does.
std::int64_t picture_pixels(const std::filesystem::path& path);

// The picture as the core takes it everywhere: 8-bit sRGB in R, G, B order, upright, with anything
// transparent laid over white. Throws an Error that names the file and the cause.
cv::Mat3b read_picture(const std::filesystem::path& path);

// Throws Fault::kUsage unless the format of the extension can be written and can hold these.
void check_picture_format(const std::filesystem::path& path, bool alpha, bool comment);

// The bytes of the file that write_picture would write; only the extension of `path` counts.
std::string encode_picture(const std::filesystem::path& path, const cv::Mat& picture,
                           const std::string& comment = {});

// Writes 8-bit grey, grey and alpha, or RGB, in the format of the extension. It has no metadata but
// the comment.
void write_picture(const std::filesystem::path& path, const cv::Mat& picture,
                   const std::string& comment = {});

}  // namespace facesketch
