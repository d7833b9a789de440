// SPDX-License-Identifier: GPL-3.0-or-later
// Reading and writing picture files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

#include "core/base/safe_write.h"

namespace facesketch {

inline constexpr std::int64_t kMaxPixels = 256'000'000;

inline constexpr double kMillimetresPerInch = 25.4;

// Pixels per inch. The default is what a file that states none is taken to have.
struct Resolution {
  double across = 72;
  double down = 72;
};

// A picture as the core takes it everywhere: upright, in 8-bit sRGB.
struct Picture {
  cv::Mat3b pixels;   // R, G, B, with anything transparent laid over white
  cv::Mat1b alpha{};  // empty if the picture is opaque
  Resolution resolution{};
  // All that the file says of itself: comments, descriptions and XMP. It is to be searched, and may
  // be too private to pass on.
  std::string comment{};

  // With one of core/base/labels.h.
  [[nodiscard]] bool is_labelled(const char* label) const {
    return comment.find(label) != std::string::npos;
  }
};

// These throw an Error that names the file and the cause.
Picture load_picture(const std::filesystem::path& path);
inline cv::Mat3b read_picture(const std::filesystem::path& path) {
  return load_picture(path).pixels;
}
std::int64_t picture_pixels(const std::filesystem::path& path);  // from the header alone

// All that a written file holds beside its pixels.
struct Metadata {
  std::string comment{};
  Resolution resolution{};
};

// Throws Fault::kUsage unless the format of the extension can be written and can hold these.
void check_picture_format(const std::filesystem::path& path, bool alpha, bool comment);

// The bytes of the file that write_picture would write; only the extension of `path` counts.
std::string encode_picture(const std::filesystem::path& path, const cv::Mat& picture,
                           const Metadata& metadata = {});

// Writes 8-bit grey or RGB, with or without alpha, in the format of the extension.
void write_picture(const std::filesystem::path& path, const cv::Mat& picture,
                   const Metadata& metadata = {}, WriteRules rules = {});

}  // namespace facesketch
