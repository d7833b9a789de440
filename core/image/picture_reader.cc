// SPDX-License-Identifier: GPL-3.0-or-later
// Reading picture files with libvips.
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <opencv2/core.hpp>

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/colour.h"
#include "core/image/formats.h"
#include "core/image/overlooked.h"
#include "core/image/picture_file.h"
#include "core/image/vips.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxFileBytes = std::uint64_t{2} << 30;
constexpr int kStripRows = 64;
constexpr int kMostMagickSide = 16000;

// libvips would also run PDF, SVG and whatever ImageMagick knows, under any name.
constexpr std::array<std::string_view, 9> kLoaders = {"Jpeg", "Png",   "Tiff", "Webp", "Heif",
                                                      "Jp2k", "Nsgif", "Jxl",  "Ppm"};

// libvips maps a file that it opens itself, and would fault if that were then overwritten.
VipsPointer<VipsSource> source_of(std::FILE* file) {
  const auto read = +[](VipsSource*, void* buffer, gint64 length, std::FILE* from) -> gint64 {
    return static_cast<gint64>(std::fread(buffer, 1, length, from));
  };
  const auto seek = +[](VipsSource*, gint64 offset, int whence, std::FILE* in) -> gint64 {
    return fseeko(in, offset, whence) == 0 ? ftello(in) : -1;
  };
  start_vips();
  VipsPointer<VipsSource> source(&vips_source_custom_new()->parent_object);
  g_signal_connect(source.get(), "read", G_CALLBACK(read), file);
  g_signal_connect(source.get(), "seek", G_CALLBACK(seek), file);
  return source;
}

// Empty for the oldest kind of header.
cv::Size2d bmp_size(VipsSource* source) {
  constexpr int kHeaderLengthAt = 14;
  constexpr int kOldestLength = 12;
  std::array<int32_t, 3> fields{};  // the header's length, the width and the height
  const unsigned char* start = vips_source_sniff(source, kHeaderLengthAt + sizeof fields);
  if (start != nullptr) std::memcpy(fields.data(), start + kHeaderLengthAt, sizeof fields);
  if (fields[0] <= kOldestLength || fields[0] > UINT8_MAX) return {};
  return {static_cast<double>(fields[1]), std::fabs(fields[2])};
}

// `orientation` is EXIF's.
cv::Mat upright(const cv::Mat& stored, int orientation) {
  if (stored.empty() || orientation < 2 || orientation > 8) return stored;
  constexpr int kNoFlip = 2;
  constexpr std::array kFlips = {kNoFlip, 1, -1, 0};
  cv::Mat result = orientation > 4 ? stored.t() : stored;
  const int flip = kFlips.at((orientation - 1) % 4);
  if (flip != kNoFlip) cv::flip(result, result, flip);
  return result;
}

// A file whose header has been read and checked.
class Reader {
 public:
  explicit Reader(const fs::path& path)
      : path_(path), file_(open_file(path, kMaxFileBytes)), source_(source_of(file_.get())) {
    const PictureFormat* named = format_of(path);
    if (named != nullptr && named->support == Support::kForeign) {
      throw Error(Fault::kUnsuited, advice_on_foreign(path));
    }
    open();
    if (pixels() > kMaxPixels) {
      throw Error(
          Fault::kLimit,
          format(_("“%s” is too large: it has %d × %d pixels, and the limit is %d megapixels."),
                 display_name(path).c_str(), image_->Xsize, image_->Ysize,
                 static_cast<int>(kMaxPixels / 1'000'000)));
    }
  }

  [[nodiscard]] std::int64_t pixels() const { return std::int64_t{image_->Xsize} * image_->Ysize; }

  Picture read() {
    Picture picture{cv::Mat3b(image_->Ysize, image_->Xsize)};
    const PngFacts png = loader_ == "Png" ? png_facts(path_) : PngFacts();
    if (png.space_overrules_profile) vips_image_remove(image_.get(), VIPS_META_ICC_NAME);
    const ColourSpace space = loader_ == "Png" ? png.space : declared_space();
    const int orientation =
        png.orientation != 0 ? png.orientation : vips_image_get_orientation(image_.get());
    // libvips takes the resolution from EXIF in a JPEG, but not in a WebP.
    const ExifFacts exif = exif_facts(std::string(blob(VIPS_META_EXIF_NAME)));
    const ExifFacts stated = image_->Xres == 1 ? exif : ExifFacts{0, image_->Xres, image_->Yres};
    if (!png.unitless && !tiff_.unitless && !exif.unitless)
      picture.resolution = {dots_per_inch(stated.across), dots_per_inch(stated.down)};
    if (orientation > 4) std::swap(picture.resolution.across, picture.resolution.down);
    const std::string described = descriptions();
    JpegFacts jpeg{.whole = true};
    parallel_for(loader_ == "Jpeg" ? 2 : 1, [&](int job) {
      if (job == 0) decode(space, picture);
      if (job == 1) jpeg = jpeg_facts(path_);
    });
    if (!jpeg.whole) throw damaged();
    return {upright(picture.pixels, orientation), upright(picture.alpha, orientation),
            picture.resolution, png.comment + jpeg.comment + described};
  }

 private:
  [[nodiscard]] Error damaged() const {
    return {Fault::kDamaged,
            format(_("“%s” is damaged or cut short."), display_name(path_).c_str())};
  }

  // libvips keeps one text of errors for all threads, so errno is all that tells its causes apart.
  void require(bool succeeded) const {
    if (succeeded) return;
    if (errno == ENOMEM) throw std::bad_alloc();
    if (loader_ == "Heif" && image_ && !has_heif_decoder(text("heif-compression") == "av1")) {
      throw Error(Fault::kFile, format(_("“%s” needs a decoder that is not installed. Install "
                                         "libheif’s plug-ins for libde265 and dav1d."),
                                       display_name(path_).c_str()));
    }
    throw is_large_for_magick() ? past_magicks_limits() : damaged();
  }

  // Its limits are the system's to set. These are Debian 12's.
  [[nodiscard]] bool is_large_for_magick() const {
    constexpr double kMostPixelsInMemory = 32e6;
    return std::max(magick_size_.width, magick_size_.height) > kMostMagickSide ||
           magick_size_.area() > kMostPixelsInMemory;
  }

  [[nodiscard]] Error past_magicks_limits() const {
    return {Fault::kLimit, format(_("“%s” has %.0f × %.0f pixels. ImageMagick reads this kind of "
                                    "file: its limit is usually %d pixels a side, and it needs "
                                    "room in the temporary folder. Export the picture as PNG."),
                                  display_name(path_).c_str(), magick_size_.width,
                                  magick_size_.height, kMostMagickSide)};
  }

  [[nodiscard]] Error unread_tiff(const char* kind) const {
    return {Fault::kUnsuited,
            format(_("“%s” is a kind of TIFF that is not read: %s. Export it as RGB."),
                   display_name(path_).c_str(), kind)};
  }

  // Replaces the image by the result of an operation on it.
  template <typename... Arguments>
  void apply(const char* operation, Arguments... arguments) {
    VipsImage* result = nullptr;
    require(vips_call(operation, image_.get(), &result, arguments..., nullptr) == 0);
    image_.reset(result);
  }

  void open() {
    errno = 0;
    const unsigned char* start = vips_source_sniff(source_.get(), 2);
    const bool bmp = start != nullptr && start[0] == 'B' && start[1] == 'M';
    // libvips 8.18 has another loader for Ultra HDR, which is an ordinary JPEG with more appended.
    const bool jpeg = start != nullptr && start[0] == 0xff && start[1] == 0xd8;
    const char* loader =
        jpeg ? "VipsForeignLoadJpegSource" : vips_foreign_find_load_source(source_.get());
    for (const std::string_view known : kLoaders) {
      if (loader != nullptr && loader == "VipsForeignLoad" + std::string(known) + "Source") {
        loader_ = known;
      }
    }
    if (loader_.empty() && !bmp) {
      throw Error(Fault::kDamaged,
                  format(_("“%s” is damaged, cut short or not a picture in a known format, such as "
                           "JPEG, PNG, TIFF, WebP or HEIC."),
                         display_name(path_).c_str()));
    }
    if (loader_ == "Tiff") tiff_ = tiff_facts(path_);
    if (tiff_.lab_with_alpha) throw unread_tiff(_("Lab with transparency"));
    VipsImage* image = nullptr;
    if (bmp || tiff_.odd_samples) {
      magick_size_ = bmp ? bmp_size(source_.get()) : cv::Size2d(tiff_.size);
      VipsBlob* bytes = vips_source_map_blob(source_.get());
      require(bytes != nullptr);
      vips_call("magickload_buffer", bytes, &image, nullptr);
      vips_area_unref(&bytes->area);
    } else {
      vips_call(loader, source_.get(), &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                loader_ == "Jpeg" ? VIPS_FAIL_ON_NONE : VIPS_FAIL_ON_ERROR, nullptr);
    }
    if (image == nullptr && tiff_.subsampled) throw unread_tiff(_("subsampled YCbCr"));
    require(image != nullptr);
    image_.reset(image);
  }

  // Where a file states none, libvips gives 72 to the inch or 1 to the millimetre.
  static double dots_per_inch(double per_millimetre) {
    const double stated = per_millimetre * kMillimetresPerInch;
    if (!(per_millimetre > 1 && stated < 65535)) return Resolution().across;
    return std::abs(stated - std::round(stated)) < 0.05 ? std::round(stated) : stated;
  }

  [[nodiscard]] bool has(const char* field) const {
    return vips_image_get_typeof(image_.get(), field) != 0;
  }

  [[nodiscard]] std::string_view blob(const char* field) const {
    const void* bytes = nullptr;
    size_t size = 0;
    if (has(field)) vips_image_get_blob(image_.get(), field, &bytes, &size);
    return {static_cast<const char*>(bytes), size};
  }

  [[nodiscard]] std::string_view text(const char* field) const {
    const char* value = "";
    if (has(field)) vips_image_get_string(image_.get(), field, &value);
    return value;
  }

  [[nodiscard]] std::string descriptions() const {
    std::string all;
    for (const char* field : {VIPS_META_IMAGEDESCRIPTION, "gif-comment",
                              "exif-ifd0-ImageDescription", "exif-ifd2-UserComment"})
      all += text(field);
    return all.append(blob(VIPS_META_XMP_NAME));
  }

  // Cameras mark Adobe RGB as the DCF standard has it, by the index "R03".
  [[nodiscard]] ColourSpace declared_space() const {
    if (loader_ == "Heif") return heif_space(path_);
    return text("exif-ifd4-InteroperabilityIndex").starts_with("R03") ? adobe_rgb() : ColourSpace();
  }

  // Inks that name no profile were separated for a press if all four meet. Ideal inks never do.
  void assume_press_if_inks_meet() {
    constexpr int kMostNoise = 32;
    image_.reset(vips_image_copy_memory(image_.get()));
    require(image_ != nullptr);
    const int bytes = image_->BandFmt == VIPS_FORMAT_UCHAR ? 1 : 2;
    const cv::Mat inks(image_->Ysize, image_->Xsize,
                       CV_MAKETYPE(bytes == 1 ? CV_8U : CV_16U, image_->Bands), image_->data);
    cv::Mat meet;
    cv::inRange(inks, std::vector<double>(inks.channels(), kMostNoise << (8 * bytes - 8)),
                std::vector<double>(inks.channels(), UINT16_MAX), meet);
    if (cv::countNonZero(meet) < pixels() / 100) return;
    VipsBlob* press = nullptr;
    require(vips_profile_load("cmyk", &press, nullptr) == 0);
    vips_image_set_blob_copy(image_.get(), VIPS_META_ICC_NAME, press->area.data,
                             press->area.length);
    vips_area_unref(&press->area);
  }

  // Leaves grey, RGB or CMYK that fills the range of 8 or 16 bits.
  void standardise_samples() {
    if (image_->Type == VIPS_INTERPRETATION_LAB || image_->Type == VIPS_INTERPRETATION_LABS ||
        image_->Coding != VIPS_CODING_NONE) {
      apply("colourspace", VIPS_INTERPRETATION_sRGB);
    }
    const VipsBandFormat stored = image_->BandFmt;
    const bool real = stored == VIPS_FORMAT_FLOAT || stored == VIPS_FORMAT_DOUBLE;
    double white = real ? 1 : vips_image_get_format_max(stored);
    if (has("ppm-max-value")) vips_image_get_double(image_.get(), "ppm-max-value", &white);
    if (white == (stored == VIPS_FORMAT_UCHAR ? UINT8_MAX : UINT16_MAX) || white < 1) return;
    VipsImage* scaled = nullptr;
    require(vips_linear1(image_.get(), &scaled, UINT16_MAX / white, 0.5, nullptr) == 0);
    image_.reset(scaled);
    apply("cast", VIPS_FORMAT_USHORT);
  }

  [[nodiscard]] ColourEncoding encoding(const ColourSpace& space) const {
    const bool inks = image_->Type == VIPS_INTERPRETATION_CMYK && image_->Bands >= 4;
    const bool grey = image_->Bands < 3 || image_->Type == VIPS_INTERPRETATION_B_W ||
                      image_->Type == VIPS_INTERPRETATION_GREY16;
    return {.channels = inks ? 4 : (grey ? 1 : 3),
            .depth = image_->BandFmt == VIPS_FORMAT_UCHAR ? CV_8U : CV_16U,
            .profile = blob(VIPS_META_ICC_NAME),
            .space = space};
  }

  // On this thread, a strip at a time.
  void decode(const ColourSpace& space, Picture& picture) {
    errno = 0;
    standardise_samples();
    if (encoding(space).channels == 4 && !has(VIPS_META_ICC_NAME)) assume_press_if_inks_meet();
    const ColourEncoding stored = encoding(space);
    const SrgbConverter to_srgb(stored);
    if (tiff_.raw_ycbcr) {
      const cv::Mat3b colours = tiff_pixels(path_);
      require(colours.size() == picture.pixels.size() && stored.depth == CV_8U &&
              stored.channels == 3);
      return to_srgb.convert(colours, picture.pixels);
    }
    const int bands = image_->Bands;
    require(bands <= CV_CN_MAX);
    if (bands > stored.channels && !tiff_.spare_channel)
      picture.alpha.create(picture.pixels.size());
    const VipsPointer<VipsRegion> region(vips_region_new(image_.get()));
    for (int top = 0; top < image_->Ysize; top += kStripRows) {
      const VipsRect rect{0, top, image_->Xsize, std::min(kStripRows, image_->Ysize - top)};
      require(region && vips_region_prepare(region.get(), &rect) == 0);
      const cv::Mat strip(rect.height, rect.width, CV_MAKETYPE(stored.depth, bands), region->data,
                          region->bpl);
      cv::Mat colours = strip;
      if (bands > stored.channels) {
        constexpr std::array kSamePlaces = {0, 0, 1, 1, 2, 2, 3, 3};
        colours = cv::Mat(strip.size(), CV_MAKETYPE(stored.depth, stored.channels));
        cv::mixChannels(&strip, 1, &colours, 1, kSamePlaces.data(), stored.channels);
      }
      const cv::Range rows(top, top + rect.height);
      to_srgb.convert(colours, picture.pixels.rowRange(rows));
      if (picture.alpha.empty()) continue;
      cv::Mat alpha;
      cv::extractChannel(strip, alpha, stored.channels);
      in_8_bits(alpha).copyTo(picture.alpha.rowRange(rows));
    }
    if (!picture.alpha.empty()) lay_over_white(picture.pixels, picture.alpha);
  }

  fs::path path_;
  OpenFile file_;
  VipsPointer<VipsSource> source_;
  VipsPointer<VipsImage> image_;
  std::string_view loader_;  // one of kLoaders, or empty for BMP
  TiffFacts tiff_;
  cv::Size2d magick_size_;  // empty unless ImageMagick reads the file
};

}  // namespace

std::int64_t picture_pixels(const fs::path& path) { return Reader(path).pixels(); }

Picture load_picture(const fs::path& path) {
  const std::string stamp = file_stamp(path);
  try {
    Picture picture = Reader(path).read();
    check_unchanged(path, stamp);
    return picture;
  } catch (const std::exception& failure) {
    check_unchanged(path, stamp);
    if (as_error(failure).fault() != Fault::kMemory) throw;
    throw Error(Fault::kMemory,
                format(_("There is not enough memory to read “%s”."), display_name(path).c_str()));
  }
}

}  // namespace facesketch
