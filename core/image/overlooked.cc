// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/overlooked.h"

#include <libexif/exif-data.h>
#include <libheif/heif.h>
#include <png.h>
#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <opencv2/imgproc.hpp>
#include <span>
#include <sstream>
#include <string>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/picture_file.h"

// These need FILE, and then each other.
#include <jpeglib.h>
//
#include <jerror.h>

namespace facesketch {
namespace {

namespace fs = std::filesystem;

struct JpegCheck {
  jpeg_decompress_struct decoder{};
  jpeg_error_mgr errors{};
  std::jmp_buf escape{};
  bool ran_out = false;
  bool all_decoded = false;
  bool damaged = false;
  std::string comment{};
};

[[noreturn]] void give_up(j_common_ptr decoder) {
  std::longjmp(static_cast<JpegCheck*>(decoder->client_data)->escape, 1);
}

// Damaged data runs out before the last pixel, or is left over before a marker. But some cameras
// pad the data with zeros, and some phones put a trailer in place of the end marker.
void on_jpeg_message(j_common_ptr common, int /*level*/) {
  constexpr int kMostStrayBytes = 16;
  auto& check = *static_cast<JpegCheck*>(common->client_data);
  const int code = check.errors.msg_code;
  if (code == JWRN_JPEG_EOF) check.ran_out = true;
  if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) {
    check.damaged = true;
  }
  if (code != JWRN_EXTRANEOUS_DATA || check.ran_out || check.decoder.input_scan_number == 0) return;
  const int skipped = check.errors.msg_parm.i[0];
  const bool in_trailer = check.all_decoded && check.errors.msg_parm.i[1] != JPEG_EOI;
  if (in_trailer) give_up(common);
  const JOCTET* marker = check.decoder.src->next_input_byte;
  if (skipped > kMostStrayBytes && (marker[-1] != 0 || marker[-2] != 0)) check.damaged = true;
}

// At an eighth of the size, little is left to do but unpack the data.
void decode(std::string_view bytes, JpegCheck& check) {
  jpeg_decompress_struct& decoder = check.decoder;
  if (setjmp(check.escape) != 0) return;
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_save_markers(&decoder, JPEG_COM, UINT16_MAX);
  jpeg_read_header(&decoder, TRUE);
  for (jpeg_saved_marker_ptr marker = decoder.marker_list; marker != nullptr; marker = marker->next)
    check.comment.append(marker->data, marker->data + marker->data_length);
  decoder.scale_denom = 8;
  jpeg_start_decompress(&decoder);
  JSAMPARRAY row = decoder.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&decoder), JPOOL_IMAGE,
                                             decoder.output_width * decoder.output_components, 1);
  while (decoder.output_scanline < decoder.output_height) jpeg_read_scanlines(&decoder, row, 1);
  check.all_decoded = true;
  jpeg_finish_decompress(&decoder);
}

// ImageMagick and GIMP keep EXIF in a text: a name, a length, and lines of hexadecimal digits.
std::string raw_profile(const char* text) {
  std::istringstream words(text);
  std::string line;
  std::string bytes;
  words >> line >> line;
  while (words >> line) {
    for (size_t i = 0; i + 1 < line.size(); i += 2) {
      bytes +=
          static_cast<char>(16 * g_ascii_xdigit_value(line[i]) + g_ascii_xdigit_value(line[i + 1]));
    }
  }
  return bytes;
}

// Only the newest libpng knows the chunk cICP.
int on_unknown_png_chunk(png_structp png, png_unknown_chunkp chunk) {
  if (std::string_view(reinterpret_cast<const char*>(chunk->name)) == "cICP" && chunk->size == 4) {
    auto& facts = *static_cast<PngFacts*>(png_get_user_chunk_ptr(png));
    facts.space = coded_space(chunk->data[0], chunk->data[1]);
    facts.space_overrules_profile = true;
  }
  return 1;
}

// Chunks may follow the pixels, which are passed over as unknown. A fault leaves what came before.
void read_png_chunks(std::FILE* file, png_structp png, png_infop info, PngFacts& facts) {
  if (setjmp(png_jmpbuf(png)) != 0) return;
  png_init_io(png, file);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER,
                              reinterpret_cast<png_const_bytep>("IDAT\0cICP"), 2);
  png_set_read_user_chunk_fn(png, &facts, on_unknown_png_chunk);
  png_read_info(png, info);
  png_read_end(png, info);
}

// By the chunks gAMA and cHRM. Programs write sRGB there as a gamma of about 2.2.
ColourSpace older_png_space(png_structp png, png_infop info) {
  constexpr double kSrgbGamma = 2.2;
  ColourSpace space;
  if (png_get_valid(png, info, PNG_INFO_sRGB) != 0) return space;
  auto& [red, green, blue, white] = space.primaries;
  png_get_cHRM(png, info, &white.x, &white.y, &red.x, &red.y, &green.x, &green.y, &blue.x, &blue.y);
  double encoding = 0;
  if (png_get_gAMA(png, info, &encoding) != 0 && std::abs(encoding * kSrgbGamma - 1) > 0.05) {
    space.transfer = Transfer::kGamma;
    space.gamma = 1 / encoding;
  }
  return space;
}

// "m" keeps the file from being mapped. Starting libvips has silenced libtiff.
std::unique_ptr<TIFF, decltype(&TIFFClose)> open_tiff(const fs::path& path) {
  return {TIFFOpen(path.string().c_str(), "rm"), TIFFClose};
}

template <typename Value = uint16_t>
Value tiff_tag(TIFF* tiff, uint32_t tag) {
  Value value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

}  // namespace

JpegFacts jpeg_facts(const fs::path& path) {
  const FileBytes file = read_file(path, UINT32_MAX);
  JpegCheck check;
  check.decoder.client_data = &check;
  check.decoder.err = jpeg_std_error(&check.errors);
  check.errors.error_exit = give_up;
  check.errors.emit_message = on_jpeg_message;
  decode(file.bytes, check);
  jpeg_destroy_decompress(&check.decoder);
  if (check.errors.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
  return {check.all_decoded && !check.damaged, check.comment};
}

ExifFacts exif_facts(std::string exif) {
  const std::string label("Exif\0\0", 6);
  if (!exif.starts_with(label)) exif.insert(0, label);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()), exif.size()),
      exif_data_unref);
  if (!data) throw std::bad_alloc();
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  const auto number = [&](ExifTag tag) -> double {
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    if (entry == nullptr || entry->size == 0) return 0;
    if (entry->format == EXIF_FORMAT_SHORT) return exif_get_short(entry->data, order);
    if (entry->format != EXIF_FORMAT_RATIONAL) return 0;
    const ExifRational ratio = exif_get_rational(entry->data, order);
    return ratio.numerator / std::max<double>(ratio.denominator, 1);
  };
  const int orientation = static_cast<int>(std::min(number(EXIF_TAG_ORIENTATION), 9.0));
  if (number(EXIF_TAG_RESOLUTION_UNIT) == RESUNIT_NONE)
    return {.orientation = orientation, .unitless = true};
  const double unit =
      number(EXIF_TAG_RESOLUTION_UNIT) == RESUNIT_CENTIMETER ? 10 : kMillimetresPerInch;
  return {orientation, number(EXIF_TAG_X_RESOLUTION) / unit, number(EXIF_TAG_Y_RESOLUTION) / unit};
}

PngFacts png_facts(const fs::path& path) {
  const OpenFile file = open_file(path);
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp at, png_const_charp) { png_longjmp(at, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  PngFacts facts;
  read_png_chunks(file.get(), png, info, facts);

  if (!facts.space_overrules_profile) facts.space = older_png_space(png, info);
  facts.unitless =
      png_get_valid(png, info, PNG_INFO_pHYs) != 0 && png_get_x_pixels_per_meter(png, info) == 0;
  png_textp texts = nullptr;
  const int count = png_get_text(png, info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    const std::string_view key = text.key;
    if (folded(key) == "comment" || key == "Description") facts.comment += text.text;
    if (key == "Raw profile type exif" || key == "Raw profile type APP1") {
      facts.orientation =
          std::max(facts.orientation, exif_facts(raw_profile(text.text)).orientation);
    }
  }
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  if (png_get_eXIf_1(png, info, &size, &exif) != 0) {
    facts.orientation = exif_facts({exif, exif + size}).orientation;
  }
  png_destroy_read_struct(&png, &info, nullptr);
  return facts;
}

TiffFacts tiff_facts(const fs::path& path) {
  const auto file = open_tiff(path);
  if (!file) return {};
  TIFF* tiff = file.get();
  const int bits = tiff_tag(tiff, TIFFTAG_BITSPERSAMPLE);
  const int colours = tiff_tag(tiff, TIFFTAG_PHOTOMETRIC);
  const int packing = tiff_tag(tiff, TIFFTAG_COMPRESSION);
  uint16_t extras = 0;
  const uint16_t* meanings = nullptr;
  TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  uint16_t across = 1;
  uint16_t down = 1;
  const bool raw_ycbcr =
      colours == PHOTOMETRIC_YCBCR && packing != COMPRESSION_JPEG && packing != COMPRESSION_OJPEG;
  if (raw_ycbcr) TIFFGetFieldDefaulted(tiff, TIFFTAG_YCBCRSUBSAMPLING, &across, &down);
  const bool spare = extras > 0 && meanings[0] == EXTRASAMPLE_UNSPECIFIED;
  return {
      .size = {tiff_tag<int32_t>(tiff, TIFFTAG_IMAGEWIDTH),
               tiff_tag<int32_t>(tiff, TIFFTAG_IMAGELENGTH)},
      .odd_samples = (bits > 8 && bits % 16 != 0) || (bits < 8 && colours == PHOTOMETRIC_RGB) ||
                     (bits == 16 && tiff_tag(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP),
      .spare_channel = spare,
      .unitless = tiff_tag(tiff, TIFFTAG_RESOLUTIONUNIT) == RESUNIT_NONE,
      .raw_ycbcr = raw_ycbcr,
      .subsampled = across * down > 1,
      .lab_with_alpha = colours == PHOTOMETRIC_CIELAB && extras > 0 && !spare};
}

cv::Mat3b tiff_pixels(const fs::path& path) {
  const auto file = open_tiff(path);
  if (!file) return {};
  TIFF* tiff = file.get();
  cv::Mat4b packed(tiff_tag<int32_t>(tiff, TIFFTAG_IMAGELENGTH),
                   tiff_tag<int32_t>(tiff, TIFFTAG_IMAGEWIDTH));
  cv::Mat3b pixels;
  if (TIFFReadRGBAImageOriented(tiff, packed.cols, packed.rows, packed.ptr<uint32_t>(),
                                tiff_tag(tiff, TIFFTAG_ORIENTATION), /*stop at an error*/ 1) != 0)
    cv::cvtColor(packed, pixels, cv::COLOR_RGBA2RGB);
  return pixels;
}

bool has_heif_decoder(bool av1) {
  return heif_have_decoder_for_format(av1 ? heif_compression_AV1 : heif_compression_HEVC) != 0;
}

ColourSpace heif_space(const fs::path& path) {
  const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(),
                                                                         heif_context_free);
  heif_image_handle* picture = nullptr;
  if (heif_context_read_from_file(file.get(), path.string().c_str(), nullptr).code !=
          heif_error_Ok ||
      heif_context_get_primary_image_handle(file.get(), &picture).code != heif_error_Ok)
    return {};
  ColourSpace space;
  heif_color_profile_nclx* codes = nullptr;
  if (heif_image_handle_get_nclx_color_profile(picture, &codes).code == heif_error_Ok) {
    space = coded_space(codes->color_primaries, codes->transfer_characteristics);
    heif_nclx_color_profile_free(codes);
  }
  heif_image_handle_release(picture);
  return space;
}

}  // namespace facesketch
