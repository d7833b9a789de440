// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/container.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace facesketch {
namespace {

using std::endian;

// As much of that part as there is.
std::string_view part(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  return bytes.substr(std::min<std::uint64_t>(at, bytes.size()), size);
}

std::uint64_t number(std::string_view bytes, std::uint64_t at, int size, endian order) {
  std::string digits(part(bytes, at, size));
  if (order == endian::little) std::ranges::reverse(digits);
  std::uint64_t value = 0;
  for (const unsigned char digit : digits) value = value << 8 | digit;
  return value;
}

bool is_webp(std::string_view file) {
  return file.starts_with("RIFF") && part(file, 8, 4) == "WEBP";
}

std::string_view webp_chunk(std::string_view file, std::string_view name) {
  for (std::uint64_t at = 12; is_webp(file) && at < file.size();) {
    const std::uint64_t size = number(file, at + 4, 4, endian::little);
    if (part(file, at, 4) == name) return part(file, at + 8, size);
    at += 8 + size + size % 2;
  }
  return {};
}

std::string_view png_chunk(std::string_view file, std::string_view name) {
  for (std::uint64_t at = 8; file.starts_with("\x89PNG") && at < file.size();) {
    const std::uint64_t size = number(file, at, 4, endian::big);
    if (part(file, at + 4, 4) == name) return part(file, at + 8, size);
    at += 12 + size;
  }
  return {};
}

// A tag's value in the first directory of a TIFF or of EXIF data, or 0.
std::uint64_t tiff_number(std::string_view tiff, std::uint64_t tag) {
  constexpr std::uint64_t kShort = 3;
  if (!tiff.starts_with("II") && !tiff.starts_with("MM")) return 0;
  const endian order = tiff.starts_with("II") ? endian::little : endian::big;
  const std::uint64_t directory = number(tiff, 4, 4, order);
  for (std::uint64_t i = 0; i < number(tiff, directory, 2, order); ++i) {
    const std::uint64_t entry = directory + 2 + 12 * i;
    if (number(tiff, entry, 2, order) != tag) continue;
    return number(tiff, entry + 8, number(tiff, entry + 2, 2, order) == kShort ? 2 : 4, order);
  }
  return 0;
}

size_t after_jpeg_segment(std::string_view jpeg, size_t at) {
  return at + 2 + number(jpeg, at + 2, 2, endian::big);
}

// The segments before the first scan are skipped, as a thumbnail there has an end marker too.
bool has_end_marker(std::string_view jpeg) {
  size_t at = 2;
  while (at + 4 <= jpeg.size() && jpeg[at] == '\xff' && jpeg[at + 1] != '\xda') {
    at = jpeg[at + 1] == '\xff' ? at + 1 : after_jpeg_segment(jpeg, at);
  }
  return jpeg.find("\xff\xd9", at) != std::string_view::npos;
}

}  // namespace

bool is_truncated(std::string_view file) {
  if (file.starts_with("\xff\xd8")) return !has_end_marker(file);
  if (is_webp(file)) return file.size() < 8 + number(file, 4, 4, endian::little);
  if (file.starts_with("BM")) return file.size() < number(file, 2, 4, endian::little);
  return file.starts_with("GIF8") && file[file.find_last_not_of('\0')] != ';';
}

bool is_heif(std::string_view file) { return part(file, 4, 4) == "ftyp"; }

int chunk_orientation(std::string_view file) {
  constexpr std::uint64_t kOrientationTag = 0x112;
  std::string_view exif = is_webp(file) ? webp_chunk(file, "EXIF") : png_chunk(file, "eXIf");
  if (exif.starts_with("Exif")) exif = part(exif, 6, exif.size());
  const std::uint64_t orientation = tiff_number(exif, kOrientationTag);
  return orientation <= 8 ? static_cast<int>(orientation) : 0;
}

cv::Size tiff_size(std::string_view file) {
  constexpr std::uint64_t kWidthTag = 0x100;
  constexpr std::uint64_t kHeightTag = 0x101;
  return {cv::saturate_cast<int>(tiff_number(file, kWidthTag)),
          cv::saturate_cast<int>(tiff_number(file, kHeightTag))};
}

std::string_view webp_profile(std::string_view file) { return webp_chunk(file, "ICCP"); }

// It goes after the JFIF segment, which must be first.
void insert_jpeg_comment(std::string& jpeg, const std::string& comment) {
  const size_t length = std::min<size_t>(comment.size() + 2, 0xffff);
  const std::string head = {'\xff', '\xfe', static_cast<char>(length >> 8),
                            static_cast<char>(length)};
  jpeg.insert(after_jpeg_segment(jpeg, 2), head + comment.substr(0, length - 2));
}

}  // namespace facesketch
