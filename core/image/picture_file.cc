// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/picture_file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/colour.h"
#include "core/image/container.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxFileBytes = std::uint64_t{2} << 30;

struct Format {
  std::string_view extension;
  const char* writer = nullptr;  // gdk-pixbuf's name for it
  const char* setting = nullptr;
  const char* value = nullptr;
  bool alpha = false;
  bool comment = false;
};

constexpr std::array kFormats = {
    Format{".png", "png", "compression", "3", true, true},
    Format{".jpg", "jpeg", "quality", "92", false, true},
    Format{".jpeg", "jpeg", "quality", "92", false, true},
    Format{".tif", "tiff", "compression", "5", true},  // LZW
    Format{".tiff", "tiff", "compression", "5", true},
    Format{".webp", "webp", "quality", "92", true},
    Format{".bmp", "bmp"},
    Format{".avif"},
    Format{".gif"},
    Format{".heic"},
    Format{".heif"},
    Format{".jfif"},
    Format{".jpe"},
    Format{".pgm"},
    Format{".pnm"},
    Format{".ppm"},
};

const Format* format_of(const fs::path& path) {
  const std::string extension = folded(path.extension().string());
  const auto* found = std::ranges::find(kFormats, extension, &Format::extension);
  return found == kFormats.end() ? nullptr : found;
}

Error damaged(const fs::path& path, const std::string& cause) {
  return {Fault::kDamaged, format(_("“%s” is damaged or cut short: %s."),
                                  display_name(path).c_str(), printable(cause).c_str())};
}

// A file whose header has been checked, with nothing decoded yet.
struct Opened {
  MappedFile file;
  std::int64_t pixels = 0;
  bool tiff = false;
};

Opened open_picture(const fs::path& path) {
  const MappedFile file = map_file(path, kMaxFileBytes);
  if (is_truncated(file.bytes)) throw damaged(path, _("the end of the picture is missing"));
  cv::Size size;
  GdkPixbufFormat* found =
      gdk_pixbuf_get_file_info(path.string().c_str(), &size.width, &size.height);
  if (found == nullptr) size = tiff_size(file.bytes);
  const std::int64_t pixels = std::int64_t{size.width} * size.height;
  if (pixels > kMaxPixels) {
    throw Error(
        Fault::kLimit,
        format(_("“%s” is too large: it has %d × %d pixels, and the limit is %d megapixels."),
               display_name(path).c_str(), size.width, size.height,
               static_cast<int>(kMaxPixels / 1'000'000)));
  }
  if (found == nullptr && is_heif(file.bytes)) {
    throw Error(
        Fault::kUnsuited,
        format(_("“%s” is a HEIC or AVIF picture that cannot be read here. Save it as JPEG, "
                 "or install the gdk-pixbuf loader for it (heif-gdk-pixbuf in Debian)."),
               display_name(path).c_str()));
  }
  if (found == nullptr) {
    throw Error(Fault::kDamaged,
                format(_("“%s” is damaged, cut short or not a picture in a known format, such as "
                         "JPEG, PNG, TIFF, WebP or BMP."),
                       display_name(path).c_str()));
  }
  g_autofree char* name = gdk_pixbuf_format_get_name(found);
  return {file, pixels, std::string_view(name) == "tiff"};
}

std::string profile_of(GdkPixbuf* pixbuf, std::string_view file) {
  const char* base64 = gdk_pixbuf_get_option(pixbuf, "icc-profile");
  if (base64 == nullptr) return std::string(webp_profile(file));
  gsize size = 0;
  g_autofree guchar* profile = g_base64_decode(base64, &size);
  return {profile, profile + size};
}

cv::Mat pixels_of(GdkPixbuf* pixbuf) {
  return {gdk_pixbuf_get_height(pixbuf), gdk_pixbuf_get_width(pixbuf),
          CV_8UC(gdk_pixbuf_get_n_channels(pixbuf)), gdk_pixbuf_get_pixels(pixbuf),
          static_cast<size_t>(gdk_pixbuf_get_rowstride(pixbuf))};
}

// gdk-pixbuf has only RGB and RGBA.
cv::Mat as_rgb(const cv::Mat& picture) {
  CV_Assert(picture.depth() == CV_8U && picture.channels() <= 3 && !picture.empty());
  if (picture.channels() == 3) return picture;
  cv::Mat result;
  if (picture.channels() == 1) {
    cv::cvtColor(picture, result, cv::COLOR_GRAY2RGB);
  } else {
    result.create(picture.size(), CV_8UC4);
    cv::mixChannels(picture, result, {0, 0, 0, 1, 0, 2, 1, 3});
  }
  return result;
}

}  // namespace

bool has_picture_extension(const fs::path& path) { return format_of(path) != nullptr; }

std::int64_t picture_pixels(const fs::path& path) { return open_picture(path).pixels; }

cv::Mat3b read_picture(const fs::path& path) {
  const Opened opened = open_picture(path);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GdkPixbuf) stored = gdk_pixbuf_new_from_file(path.string().c_str(), &error);
  if (g_error_matches(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY) != FALSE) {
    throw Error(Fault::kLimit,
                format(_("There is not enough memory to read “%s”."), display_name(path).c_str()));
  }
  if (stored == nullptr && opened.tiff) {
    throw Error(
        Fault::kDamaged,
        format(_("“%s” is damaged, cut short or a kind of TIFF that cannot be read, such as "
                 "floating point. Save it with 8 or 16 bits a channel."),
               display_name(path).c_str()));
  }
  if (stored == nullptr) throw damaged(path, error != nullptr ? error->message : "");

  cv::Mat decoded = pixels_of(stored);
  // Against gdk-pixbuf's own rule, its TIFF loader passes on libtiff's premultiplied colours.
  if (opened.tiff && decoded.channels() == 4) {
    cv::cvtColor(decoded.clone(), decoded, cv::COLOR_mRGBA2RGBA);
  }
  convert_to_srgb(decoded, profile_of(stored, opened.file.bytes));
  if (const int orientation = chunk_orientation(opened.file.bytes)) {
    gdk_pixbuf_set_option(stored, "orientation", std::to_string(orientation).c_str());
  }
  g_autoptr(GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation(stored);
  if (upright == nullptr) throw std::bad_alloc();
  g_clear_object(&stored);
  const cv::Mat pixels = pixels_of(upright);
  return pixels.channels() == 4 ? over_white(pixels) : cv::Mat3b(pixels.clone());
}

void check_picture_format(const fs::path& path, bool alpha, bool comment) {
  const Format* found = format_of(path);
  const char* problem = nullptr;
  if (found == nullptr || found->writer == nullptr) {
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

std::string encode_picture(const fs::path& path, const cv::Mat& picture,
                           const std::string& comment) {
  check_picture_format(path, picture.channels() == 2, !comment.empty());
  const Format& chosen = *format_of(path);
  const bool jpeg = std::string_view(chosen.writer) == "jpeg";
  const cv::Mat rgb = as_rgb(picture);
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data(rgb.data, GDK_COLORSPACE_RGB, rgb.channels() == 4 ? TRUE : FALSE, 8,
                               rgb.cols, rgb.rows, static_cast<int>(rgb.step), nullptr, nullptr);

  std::string bytes;
  const GdkPixbufSaveFunc append = [](const char* data, gsize size, GError** failure,
                                      void* to) -> gboolean {
    try {
      static_cast<std::string*>(to)->append(data, size);
      return TRUE;
    } catch (const std::bad_alloc&) {
      g_set_error_literal(failure, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY,
                          _("There is not enough memory."));
      return FALSE;
    }
  };
  g_autoptr(GError) error = nullptr;
  if (gdk_pixbuf_save_to_callback(pixbuf, append, &bytes, chosen.writer, &error, chosen.setting,
                                  chosen.value, comment.empty() || jpeg ? nullptr : "tEXt::Comment",
                                  comment.c_str(), nullptr) == FALSE) {
    throw Error(Fault::kFile, format(_("Cannot write “%s”. %s"), display_name(path).c_str(),
                                     error != nullptr ? error->message : ""));
  }
  if (jpeg && !comment.empty()) insert_jpeg_comment(bytes, comment);
  return bytes;
}

void write_picture(const fs::path& path, const cv::Mat& picture, const std::string& comment) {
  write_file(path, encode_picture(path, picture, comment));
}

}  // namespace facesketch
