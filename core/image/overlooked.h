// SPDX-License-Identifier: GPL-3.0-or-later
// What libvips overlooks in a file, asked of the library that it uses for that format.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

#include "core/image/colour_space.h"

namespace facesketch {

struct JpegFacts {
  // The data of every pixel is there. libvips either accepts any JPEG, or refuses sound ones for a
  // missing end marker or a stray byte.
  bool whole = false;
  std::string comment{};
};
JpegFacts jpeg_facts(const std::filesystem::path& path);

struct ExifFacts {
  int orientation = 0;
  double across = 0;  // pixels per millimetre
  double down = 0;
  bool unitless = false;  // as in PngFacts
};
ExifFacts exif_facts(std::string exif);

struct PngFacts {
  ColourSpace space{};
  bool space_overrules_profile = false;
  bool unitless = false;  // its resolution is only the shape of a pixel
  int orientation = 0;    // as in EXIF; 0 if there is none
  std::string comment{};
};
PngFacts png_facts(const std::filesystem::path& path);

struct TiffFacts {
  cv::Size size{};
  bool odd_samples = false;    // such as 12 bits or half floats, which libvips cannot unpack
  bool spare_channel = false;  // the channel after the colours is not transparency
  bool unitless = false;       // as in PngFacts
  bool raw_ycbcr = false;      // not as JPEG, so libvips may take it for RGB
  bool subsampled = false;     // of those
  bool lab_with_alpha = false;
};
TiffFacts tiff_facts(const std::filesystem::path& path);

// As they are stored, not turned upright. Empty if the file is damaged.
cv::Mat3b tiff_pixels(const std::filesystem::path& path);

// Of a HEIC or AVIF file.
ColourSpace heif_space(const std::filesystem::path& path);

// Whether libheif has its plug-in for AV1, which is AVIF's coding, or else for HEVC.
bool has_heif_decoder(bool av1);

}  // namespace facesketch
