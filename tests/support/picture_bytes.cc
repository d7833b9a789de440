// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/picture_bytes.h"

#include <cstdint>

#include "core/base/text.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

using std::string_literals::operator""s;

constexpr size_t kPngSignature = 8;
constexpr size_t kPngHeaderChunk = 25;

std::string big_endian(size_t value, int bytes) {
  std::string result;
  while (bytes-- > 0) result += static_cast<char>(value >> (8 * bytes));
  return result;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : type + data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
  }
  return big_endian(data.size(), 4) + type + data + big_endian(~crc, 4);
}

}  // namespace

std::string exif_data(int orientation) {
  const std::string camera = "\x01\x0f\0\x02\0\0\0\x0a\0\0\0\x26"s;
  const std::string turn = "\x01\x12\0\x03\0\0\0\x01"s + big_endian(orientation, 2) + "\0\0"s;
  return "MM\0*\0\0\0\x08\0\x02"s + camera + turn + "\0\0\0\0SecretCam\0"s;
}

std::string exif_for_adobe_rgb() {
  // Each directory has one entry and takes 18 bytes; the first two point to the next.
  const auto directory = [](int tag, int type, int count, const std::string& value) {
    return big_endian(1, 2) + big_endian(tag, 2) + big_endian(type, 2) + big_endian(count, 4) +
           value + big_endian(0, 4);
  };
  return "MM\0*\0\0\0\x08"s + directory(0x8769, 4, 1, big_endian(26, 4)) +
         directory(0xa005, 4, 1, big_endian(44, 4)) + directory(1, 2, 4, "R03\0"s);
}

std::string jpeg_with_exif(std::string jpeg, const std::string& exif) {
  return jpeg.insert(2, "\xff\xe1" + big_endian(exif.size() + 8, 2) + "Exif\0\0"s + exif);
}

std::string png_with_exif(std::string png, const std::string& exif) {
  return png.insert(kPngSignature + kPngHeaderChunk, png_chunk("eXIf", exif));
}

std::string png_marked_linear(std::string png) {
  return png.insert(kPngSignature + kPngHeaderChunk, png_chunk("gAMA", big_endian(100'000, 4)));
}

std::string png_with_codes(std::string png, int primaries, int transfer) {
  return png.insert(
      kPngSignature + kPngHeaderChunk,
      png_chunk("cICP", big_endian(primaries, 1) + big_endian(transfer, 1) + "\0\x01"s));
}

std::string heif_with_codes(std::string heif, int primaries, int transfer) {
  const std::string usual_matrix_in_full_range = "\0\x06\x80"s;
  return heif.replace(
      heif.find("colr") + 4, 11,
      "nclx" + big_endian(primaries, 2) + big_endian(transfer, 2) + usual_matrix_in_full_range);
}

std::string png_with_raw_exif(std::string png, const std::string& exif) {
  constexpr size_t kEndChunk = 12;
  std::string text = "Raw profile type exif\0\nexif\n"s + std::to_string(exif.size() + 6) + "\n";
  for (const unsigned char byte : "Exif\0\0"s + exif) text += format("%02x", byte);
  return png.insert(png.size() - kEndChunk, png_chunk("tEXt", text + "\n"));
}

std::string jpeg_with_profile(std::string jpeg, const std::string& profile) {
  constexpr size_t kPart = 60000;
  const size_t parts = (profile.size() + kPart - 1) / kPart;
  for (size_t part = parts; part > 0; --part) {
    const std::string data = "ICC_PROFILE\0"s + big_endian(part, 1) + big_endian(parts, 1) +
                             profile.substr((part - 1) * kPart, kPart);
    jpeg.insert(2, "\xff\xe2" + big_endian(data.size() + 2, 2) + data);
  }
  return jpeg;
}

std::string png_claiming(unsigned side) {
  const std::string header = big_endian(side, 4) + big_endian(side, 4) + "\x08\x02\0\0\0"s;
  return encode_picture("a.png", cv::Mat1b(8, 8, 90))
      .replace(kPngSignature, kPngHeaderChunk, png_chunk("IHDR", header));
}

std::string jpeg_claiming(unsigned side) {
  std::string jpeg = encode_picture("a.jpg", cv::Mat1b(8, 8, 90));
  return jpeg.replace(jpeg.rfind("\xff\xc0") + 5, 4, big_endian(side, 2) + big_endian(side, 2));
}

}  // namespace facesketch
