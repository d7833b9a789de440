// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/formats.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace facesketch {
namespace {

std::vector<PictureFormat> all_formats() {
  constexpr Support kBoth = Support::kReadAndWrite;
  constexpr const char* kJpeg = ".jpg[Q=92,subsample-mode=on]";
  constexpr const char* kTiff = ".tif[compression=lzw,resunit=inch]";
  std::vector<PictureFormat> formats = {
      {".png", kBoth, ".png[compression=1,filter=sub]", true, true},
      {".jpg", kBoth, kJpeg, false, true},
      {".jpeg", kBoth, kJpeg, false, true},
      {".tif", kBoth, kTiff, true},
      {".tiff", kBoth, kTiff, true},
      {".webp", kBoth, ".webp[Q=92]", true},
      {".bmp", kBoth, ".bmp[format=bmp]"}};
  for (const char* extension :
       {".avif", ".dib", ".gif", ".heic", ".heif", ".hif", ".j2k", ".jfif", ".jp2", ".jpe", ".jpf",
        ".jxl", ".mpo", ".pbm", ".pgm", ".pnm", ".ppm"}) {
    formats.push_back({extension});
  }
  // Most cameras' raw files are TIFFs, of which only a thumbnail would be read.
  for (const char* extension :
       {".3fr", ".ai",  ".arw", ".cr2", ".cr3", ".crw", ".dng", ".eps", ".exr", ".hdr",
        ".iiq", ".kra", ".nef", ".nrw", ".ora", ".orf", ".pcx", ".pdf", ".pef", ".ps",
        ".psb", ".psd", ".raf", ".raw", ".rw2", ".srw", ".svg", ".tga", ".x3f", ".xcf"}) {
    formats.push_back({extension, Support::kForeign});
  }
  return formats;
}

}  // namespace

const PictureFormat* format_of(const std::filesystem::path& path) {
  static const std::vector<PictureFormat> formats = all_formats();
  const auto found =
      std::ranges::find(formats, folded(path.extension().string()), &PictureFormat::extension);
  return found == formats.end() ? nullptr : &*found;
}

std::string advice_on_foreign(const std::filesystem::path& path) {
  return format(_("“%s” is in a format that is not read. Export it as JPEG, PNG or TIFF."),
                display_name(path).c_str());
}

}  // namespace facesketch
