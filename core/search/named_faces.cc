// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/named_faces.h"

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/search/indexing.h"

namespace facesketch {
namespace {

using Entries = std::span<const IndexEntry* const>;

std::optional<size_t> picture_named(const std::string& name, Entries gallery) {
  if (name.empty()) return std::nullopt;
  for (const std::string& path : {name, indexed_path(name)}) {
    const auto found = std::ranges::lower_bound(gallery, path, {}, &IndexEntry::path);
    if (found != gallery.end() && (*found)->path == path) return found - gallery.begin();
  }
  // A list spells out control characters.
  const bool spelt_out = name.find('\\') != std::string::npos;
  const std::string ending = "/" + name;
  std::optional<size_t> found;
  for (size_t i = 0; i < gallery.size(); ++i) {
    const std::string_view path = gallery[i]->path;
    if (!path.ends_with(ending) && !(spelt_out && printable(path) == name)) continue;
    if (found) {
      throw Error(
          Fault::kUsage,
          format(_("“%s” could mean “%s” or “%s”. Give more of the path."), printable(name).c_str(),
                 printable(gallery[*found]->path).c_str(), printable(path).c_str()));
    }
    found = i;
  }
  return found;
}

std::optional<NamedFace> face_named(const std::string& name, Entries gallery) {
  if (const std::optional<size_t> picture = picture_named(name, gallery))
    return NamedFace{*picture};
  const size_t mark = name.rfind('#');
  guint64 face = 0;
  if (mark == std::string::npos ||
      g_ascii_string_to_unsigned(name.c_str() + mark + 1, 10, 1, kMaxIndexedFaces, &face,
                                 nullptr) == FALSE)
    return std::nullopt;
  const std::optional<size_t> picture = picture_named(name.substr(0, mark), gallery);
  return picture ? std::optional(NamedFace{*picture, static_cast<int>(face)}) : std::nullopt;
}

}  // namespace

std::vector<NamedFace> faces_named(const std::string& names, Entries gallery) {
  constexpr int kMostSemicolons = 8;  // within a name
  std::vector<NamedFace> faces;
  for (size_t from = 0; from < names.size();) {
    const size_t first_end = std::min(names.find(';', from), names.size());
    size_t end = first_end;
    std::optional<NamedFace> named = face_named(names.substr(from, end - from), gallery);
    for (int more = 0; !named && end < names.size() && more < kMostSemicolons; ++more) {
      end = std::min(names.find(';', end + 1), names.size());
      named = face_named(names.substr(from, end - from), gallery);
    }
    if (!named || std::ssize(gallery[named->picture]->eyes) < std::max(named->face, 1)) {
      throw Error(
          Fault::kUsage,
          format(_("“%s” is no face of the gallery. Name a photo as the list of candidates does."),
                 printable(names.substr(from, first_end - from)).c_str()));
    }
    faces.push_back(*named);
    from = end + 1;
  }
  return faces;
}

}  // namespace facesketch
