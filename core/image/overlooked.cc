// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/overlooked.h"

#include <libexif/exif-data.h>
#include <png.h>
#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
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

// Chunks may follow the pixels, which are passed over as unknown. A fault leaves what came before.
void read_png_chunks(std::FILE* file, png_structp png, png_infop info) {
  if (setjmp(png_jmpbuf(png)) != 0) return;
  png_init_io(png, file);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER,
                              reinterpret_cast<png_const_bytep>("IDAT"), 1);
  png_set_read_user_chunk_fn(png, nullptr, [](png_structp, png_unknown_chunkp) { return 1; });
  png_read_info(png, info);
  png_read_end(png, info);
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
  constexpr int kCentimetres = 3;
  const double unit = number(EXIF_TAG_RESOLUTION_UNIT) == kCentimetres ? 10 : kMillimetresPerInch;
  return {static_cast<int>(std::min(number(EXIF_TAG_ORIENTATION), 9.0)),
          number(EXIF_TAG_X_RESOLUTION) / unit, number(EXIF_TAG_Y_RESOLUTION) / unit};
}

PngFacts png_facts(const fs::path& path) {
  constexpr double kSrgbGamma = 2.2;
  const OpenFile file = open_file(path);
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp at, png_const_charp) { png_longjmp(at, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  read_png_chunks(file.get(), png, info);

  PngFacts facts;
  double encoding = 0;
  if (png_get_gAMA(png, info, &encoding) != 0 && png_get_valid(png, info, PNG_INFO_sRGB) == 0 &&
      std::abs(encoding * kSrgbGamma - 1) > 0.05) {
    facts.gamma = 1 / encoding;
  }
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
  // "m" keeps the file from being mapped. Starting libvips has silenced libtiff.
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.string().c_str(), "rm"),
                                                         TIFFClose);
  if (!tiff) return {};
  uint16_t bits = 0;
  uint16_t kind = 0;
  uint16_t extras = 0;
  const uint16_t* meanings = nullptr;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_BITSPERSAMPLE, &bits);
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_SAMPLEFORMAT, &kind);
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  return {
      .odd_samples = (bits > 8 && bits % 16 != 0) || (bits == 16 && kind == SAMPLEFORMAT_IEEEFP),
      .spare_channel = extras > 0 && meanings[0] == EXTRASAMPLE_UNSPECIFIED};
}

}  // namespace facesketch
