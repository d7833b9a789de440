// SPDX-License-Identifier: GPL-3.0-or-later
// Writing picture files with libvips.
#include <zlib.h>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "core/image/formats.h"
#include "core/image/picture_file.h"
#include "core/image/vips.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

cv::Mat as_rgb(const cv::Mat& picture) {
  CV_Assert(picture.depth() == CV_8U && !picture.empty());
  if (picture.channels() >= 3) return picture.isContinuous() ? picture : picture.clone();
  cv::Mat result;
  if (picture.channels() == 1) {
    cv::cvtColor(picture, result, cv::COLOR_GRAY2RGB);
  } else {
    result.create(picture.size(), CV_8UC4);
    cv::mixChannels(picture, result, {0, 0, 0, 1, 0, 2, 1, 3});
  }
  return result;
}

std::string big_endian(size_t number, int bytes) {
  std::string result;
  while (bytes-- > 0) result += static_cast<char>(number >> (8 * bytes));
  return result;
}

// libvips writes no comment into a JPEG. It goes after the first segment, which must stay first.
void add_jpeg_comment(std::string& jpeg, const std::string& comment) {
  const size_t first = static_cast<uint8_t>(jpeg.at(4)) << 8 | static_cast<uint8_t>(jpeg.at(5));
  jpeg.insert(4 + first, "\xff\xfe" + big_endian(comment.size() + 2, 2) + comment);
}

// In a PNG it would compress the comment, which a search of the file's bytes then misses.
void add_png_comment(std::string& png, const std::string& comment) {
  constexpr size_t kAfterHeader = 33;
  const std::string chunk = std::string("tEXtComment") + '\0' + comment;
  const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  png.insert(kAfterHeader, big_endian(chunk.size() - 4, 4) + chunk + big_endian(check, 4));
}

// It writes no resolution into a BMP.
void set_bmp_resolution(std::string& bmp, const Resolution& resolution) {
  constexpr size_t kOffset = 38;
  const cv::Vec2i per_metre =
      cv::Vec2d(resolution.across, resolution.down) * (1000 / kMillimetresPerInch);
  std::memcpy(&bmp.at(kOffset), per_metre.val, sizeof per_metre.val);
}

}  // namespace

void check_picture_format(const fs::path& path, bool alpha, bool comment) {
  const PictureFormat* found = format_of(path);
  const char* problem = nullptr;
  if (found == nullptr || found->support != Support::kReadAndWrite) {
    problem = _("Pictures are written as PNG, JPEG, TIFF, WebP or BMP.");
  } else if (alpha && !found->alpha) {
    problem = _("That format has no transparency: use PNG.");
  } else if (comment && !found->comment) {
    problem = _("A synthetic photo is labelled as one, which needs PNG or JPEG.");
  }
  if (problem != nullptr) {
    throw Error(Fault::kUsage,
                format(_("Cannot write “%s”. %s"), display_name(path).c_str(), problem));
  }
}

std::string encode_picture(const fs::path& path, const cv::Mat& picture, const Metadata& metadata) {
  const std::string& comment = metadata.comment;
  check_picture_format(path, picture.channels() % 2 == 0, !comment.empty());
  const std::string_view saver = format_of(path)->saver;
  const cv::Mat rgb = as_rgb(picture);
  start_vips();
  const VipsPointer<VipsImage> image(
      vips_image_new_from_memory(rgb.data, rgb.total() * rgb.elemSize(), rgb.cols, rgb.rows,
                                 rgb.channels(), VIPS_FORMAT_UCHAR));
  void* buffer = nullptr;
  size_t size = 0;
  if (image) {
    image->Type = VIPS_INTERPRETATION_sRGB;
    image->Xres = metadata.resolution.across / kMillimetresPerInch;
    image->Yres = metadata.resolution.down / kMillimetresPerInch;
    vips_image_write_to_buffer(image.get(), saver.data(), &buffer, &size, nullptr);
  }
  const g_autofree char* encoded = static_cast<char*>(buffer);
  if (encoded == nullptr) {
    throw cannot_write(path, _("the picture is too large for that format or for the memory, or "
                               "libvips was installed without that format"));
  }
  std::string bytes(encoded, size);
  if (saver.starts_with(".jpg") && !comment.empty()) add_jpeg_comment(bytes, comment);
  if (saver.starts_with(".png") && !comment.empty()) add_png_comment(bytes, comment);
  if (saver.starts_with(".bmp")) set_bmp_resolution(bytes, metadata.resolution);
  return bytes;
}

void write_picture(const fs::path& path, const cv::Mat& picture, const Metadata& metadata,
                   WriteRules rules) {
  write_file(path, encode_picture(path, picture, metadata), rules);
}

}  // namespace facesketch
