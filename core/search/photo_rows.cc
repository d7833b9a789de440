// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/photo_rows.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

using Rows = std::vector<const Table::Row*>;

std::string comparable_path(std::string_view text) {
  std::string path = comparable(text);
  std::ranges::replace(path, '\\', '/');
  return path;
}

// The whole path, and what follows each slash.
std::vector<std::string_view> endings_of(std::string_view path) {
  std::vector<std::string_view> endings = {path};
  for (size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
    path.remove_prefix(slash + 1);
    endings.push_back(path);
  }
  return endings;
}

std::string_view folder_name(std::string_view path) {
  path = path.substr(0, path.rfind('/'));
  return path.substr(path.rfind('/') + 1);
}

// What a photo's path may end with. An absolute path may be another machine's, so any ending counts
// that has the last folder. The name alone does if the gallery has no such folder, as when a share
// is mounted under another name.
std::unordered_map<std::string, Rows> rows_by_ending(const Table& table, size_t column,
                                                     const std::vector<std::string>& photos) {
  std::unordered_set<std::string_view> folders;
  for (const std::string& photo : photos) folders.insert(folder_name(photo));
  std::unordered_map<std::string, Rows> rows;
  for (const Table::Row& row : table.rows) {
    std::string path = comparable_path(row.cells[column]);
    while (path.starts_with("./") || path.starts_with("../")) path.erase(0, path.find('/') + 1);
    std::vector<std::string_view> endings = {path};
    if (path.starts_with('/') || path.find(":/") != std::string::npos) {
      endings = endings_of(path);
      if (folders.contains(folder_name(path))) endings.pop_back();
    }
    for (const std::string_view ending : endings) rows[std::string(ending)].push_back(&row);
  }
  rows.erase("");
  return rows;
}

struct Naming {
  size_t photo = 0;
  ptrdiff_t folders = 0;  // in the ending
  const Rows* rows = nullptr;
};

}  // namespace

Rows rows_of_photos(const Table& table, size_t column,
                    const std::vector<std::string_view>& photos) {
  std::vector<std::string> paths(photos.size());
  std::ranges::transform(photos, paths.begin(), comparable_path);
  const std::unordered_map<std::string, Rows> named = rows_by_ending(table, column, paths);
  std::vector<Naming> namings;
  for (size_t photo = 0; photo < paths.size(); ++photo) {
    for (const std::string_view ending : endings_of(paths[photo])) {
      auto found = named.find(std::string(ending));
      if (found == named.end())
        found = named.find(std::string(ending.substr(0, ending.rfind('.'))));
      if (found == named.end()) continue;
      namings.push_back({photo, std::ranges::count(ending, '/'), &found->second});
      break;
    }
  }

  // A row belongs to the photo that it names most fully.
  std::ranges::stable_sort(namings, std::greater(), &Naming::folders);
  std::unordered_map<const Table::Row*, const Naming*> owners;
  Rows rows(photos.size());
  for (const Naming& naming : namings) {
    const auto photo = [&] { return printable(photos[naming.photo]); };
    for (const Table::Row* row : *naming.rows) {
      const Naming& owner = *owners.try_emplace(row, &naming).first->second;
      if (owner.folders > naming.folders) continue;
      if (&owner != &naming) {
        throw Error(Fault::kDamaged,
                    format(_("Line %d could mean “%s” or “%s”. Give more of the path."), row->line,
                           printable(photos[owner.photo]).c_str(), photo().c_str()));
      }
      const Table::Row*& own = rows[naming.photo];
      if (own != nullptr && own->cells != row->cells) {
        throw Error(Fault::kDamaged, format(_("Lines %d and %d say different things of “%s”."),
                                            own->line, row->line, photo().c_str()));
      }
      if (own == nullptr) own = row;
    }
  }
  return rows;
}

}  // namespace facesketch
