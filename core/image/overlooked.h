// SPDX-License-Identifier: GPL-3.0-or-later
// What libvips overlooks in a file, asked of the library that it uses for that format.
#pragma once

#include <filesystem>
#include <string>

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
};
ExifFacts exif_facts(std::string exif);

struct PngFacts {
  double gamma = 0;     // light is the stored value to this power; 0 if it is about sRGB's
  int orientation = 0;  // as in EXIF; 0 if there is none
  std::string comment{};
};
PngFacts png_facts(const std::filesystem::path& path);

struct TiffFacts {
  bool odd_samples = false;    // such as 12 bits or half floats, which libvips cannot unpack
  bool spare_channel = false;  // the channel after the colours is not transparency
};
TiffFacts tiff_facts(const std::filesystem::path& path);

}  // namespace facesketch
