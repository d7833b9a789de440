// SPDX-License-Identifier: GPL-3.0-or-later
// What a file's extension promises. When a file is read, its contents decide the format.
#pragma once

#include <filesystem>
#include <string_view>

namespace facesketch {

enum class Support { kForeign, kRead, kReadAndWrite };

struct PictureFormat {
  std::string_view extension;
  Support support = Support::kRead;  // kForeign: a picture, but not one that is read
  const char* saver = nullptr;       // libvips's name and options for it
  bool alpha = false;
  bool comment = false;
};

// Null unless the extension is that of some kind of picture.
const PictureFormat* format_of(const std::filesystem::path& path);

inline bool has_picture_extension(const std::filesystem::path& path) {
  return format_of(path) != nullptr;
}

// Says to convert a file whose format is Support::kForeign.
std::string advice_on_foreign(const std::filesystem::path& path);

}  // namespace facesketch
