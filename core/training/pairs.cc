// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/pairs.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

using Words = std::array<std::string_view, 4>;
constexpr Words kPhotoWords = {"photo", "photos", "photograph", "photographs"};
constexpr Words kSketchWords = {"sketch", "sketches", "drawing", "drawings"};
constexpr std::string_view kSeparators = "-_ .";

bool is_one_of(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

// "anna-sketch" is "anna" and "sketch"; a name of one word has no head.
std::pair<std::string, std::string> split_last_word(const std::string& name) {
  const size_t gap = name.find_last_of("-_ ./");
  if (gap == std::string::npos || name[gap] == '/') return {"", name};
  const size_t last = name.find_last_not_of(kSeparators, gap);
  return {last == std::string::npos ? "" : name.substr(0, last + 1), name.substr(gap + 1)};
}

// Files by their folded stem, with the subfolders that lead to it.
using Named = std::map<std::string, std::vector<fs::path>>;

struct Sides {
  Named photos;
  Named sketches;
};

std::string key_of(fs::path relative) {
  return folded(relative.replace_extension().generic_string());
}

void add_photo(Sides& sides, const std::string& key, const fs::path& path) {
  const auto [head, word] = split_last_word(key);
  sides.photos[!head.empty() && is_one_of(kPhotoWords, word) ? head : key].push_back(path);
}

// The same for "photos", "photos/" and ".".
std::string own_name(const fs::path& folder) {
  return folded((fs::absolute(folder) / "").lexically_normal().parent_path().filename().string());
}

std::string top_folder(const FoundPicture& picture) {
  return folded(picture.relative.begin()->string());
}

Sides sort_into_sides(const std::vector<FoundPicture>& pictures, std::vector<LeftOut>& left_out) {
  const bool in_subfolders = std::ranges::any_of(pictures, [&](const FoundPicture& picture) {
    return is_one_of(kPhotoWords, top_folder(picture)) ||
           is_one_of(kSketchWords, top_folder(picture));
  });
  Sides sides;
  for (const FoundPicture& picture : pictures) {
    const std::string top = top_folder(picture);
    const std::string key =
        key_of(in_subfolders ? picture.relative.lexically_relative(*picture.relative.begin())
                             : picture.relative);
    if (is_one_of(kSketchWords, in_subfolders ? top : split_last_word(key).second)) {
      sides.sketches[key].push_back(picture.path);
    } else if (!in_subfolders || is_one_of(kPhotoWords, top)) {
      add_photo(sides, key, picture.path);
    } else {
      left_out.push_back({picture.path, format(_("“%s” is in neither “photos” nor “sketches”."),
                                               display_name(picture.path).c_str())});
    }
  }
  return sides;
}

// The longest photo name that the sketch's name starts with, in whole words; empty if none.
std::string photo_of(std::string sketch, const Named& photos) {
  while (!sketch.empty() && !photos.contains(sketch)) sketch = split_last_word(sketch).first;
  return sketch;
}

void leave_out(const std::vector<fs::path>& files, const char* pattern, FoundPairs& found) {
  for (const fs::path& file : files) {
    found.left_out.push_back({file, format(pattern, display_name(file).c_str())});
  }
}

void pair_up(const Sides& sides, FoundPairs& found) {
  // A sketch with just its photo's name comes before those with a suffix, and displaces them.
  Named drawn;
  for (const auto& [key, sketches] : sides.sketches) {
    const std::string photo = photo_of(key, sides.photos);
    if (photo.empty() || (photo != key && sides.sketches.contains(photo))) {
      leave_out(sketches, _("“%s” has no photo of the same name."), found);
    } else {
      drawn[photo].insert(drawn[photo].end(), sketches.begin(), sketches.end());
    }
  }
  for (const auto& [key, photos] : sides.photos) {
    const std::vector<fs::path>& sketches = drawn[key];
    if (photos.size() == 1 && sketches.size() == 1) {
      found.pairs.push_back({photos.front(), sketches.front(), {}, {}});
    } else if (sketches.empty()) {
      leave_out(photos, _("“%s” has no sketch of the same name."), found);
    } else {
      for (const auto* files : {&photos, &sketches}) {
        leave_out(*files, _("“%s” is ambiguous: several photos or sketches have that name."),
                  found);
      }
    }
  }
}

}  // namespace

FoundPairs find_pairs(const std::vector<fs::path>& folders) {
  FoundPairs found;
  std::set<fs::path> seen;
  std::vector<LeftOut> unread;
  bool has_photos = false;
  for (const fs::path& folder : folders) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) {
      throw Error(Fault::kFile,
                  format(_("“%s” is not a folder. Name one that holds “photos” and “sketches”."),
                         display_name(folder).c_str()));
    }
    if (!seen.insert(fs::canonical(folder, error)).second) continue;
    const FoundPictures pictures = find_pictures({folder});
    std::ranges::copy(pictures.left_out, std::back_inserter(unread));
    std::ranges::copy(pictures.passed_over, std::back_inserter(unread));
    const Sides sides = sort_into_sides(pictures.pictures, found.left_out);
    pair_up(sides, found);
    for (const FoundPicture& picture : pictures.pictures) {
      found.drawings.push_back(picture.path);
      has_photos |=
          is_one_of(kPhotoWords, top_folder(picture)) || is_one_of(kPhotoWords, own_name(folder));
    }
    has_photos |= !sides.photos.empty() && !sides.sketches.empty();
  }
  if (has_photos) {
    found.drawings.clear();
  } else {
    found.left_out.clear();
  }
  found.left_out.insert(found.left_out.begin(), unread.begin(), unread.end());
  std::ranges::sort(found.pairs, {}, [](const PairFiles& pair) {
    return std::tuple(pair.photo.stem().string(), pair.photo.string());
  });
  return found;
}

}  // namespace facesketch
