// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/earlier_work.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

Index read_suited(const fs::path& path, const IndexOrigin& origin, IndexState state) {
  std::error_code missing;
  if (!name_is_taken(path) || fs::file_size(path, missing) == 0) return {};
  Index index = read_index(path, state);
  check_origin(path, index.origin, origin);
  return index;
}

}  // namespace

fs::path unfinished_file(const fs::path& index) {
  constexpr size_t kLongestName = 255;
  const std::string ending = ".unfinished";
  std::string name = index.filename().string();
  if (name.size() + ending.size() > kLongestName) name = sha256_of(name);
  return index.parent_path() / (name + ending);
}

EarlierWork::EarlierWork(const fs::path& index, const IndexOrigin& origin, IfUnsuited if_unsuited) {
  try {
    index_ = read_suited(index, origin, IndexState::kComplete);
  } catch (const Error& error) {
    if (if_unsuited == IfUnsuited::kRefuse) {
      throw Error(error.fault(), format(_("%s To replace the file, give --force."), error.what()));
    }
  }
  try {
    unfinished_ = read_suited(unfinished_file(index), origin, IndexState::kUnfinished);
  } catch (const Error&) {
    // Work that does not suit this run is done again.
  }
  for (Index* source : {&index_, &unfinished_}) {
    for (IndexEntry& entry : source->entries) {
      // What other code found, a face or none, stands only until its photo can be read again.
      if (source->origin.recipe != origin.recipe) entry.stamp = {};
      if (entry.stamp.empty()) continue;
      by_path_[entry.path] = &entry;
      if (!entry.eyes.empty()) by_checksum_[entry.checksum] = &entry;
    }
  }
}

const IndexEntry* EarlierWork::unchanged(const std::string& path) const {
  const auto found = by_path_.find(path);
  const bool same = found != by_path_.end() && found->second->stamp == file_stamp(path);
  return same ? found->second : nullptr;
}

const IndexEntry* EarlierWork::with_checksum(std::string_view checksum) const {
  const auto found = by_checksum_.find(checksum);
  return found == by_checksum_.end() ? nullptr : found->second;
}

const IndexEntry* EarlierWork::with_faces(std::string_view path) const {
  const auto entry = std::ranges::lower_bound(index_.entries, path, {}, &IndexEntry::path);
  const bool found = entry != index_.entries.end() && entry->path == path && !entry->eyes.empty();
  return found ? &*entry : nullptr;
}

bool EarlierWork::has_faces_below(const fs::path& folder) const {
  const std::string start = (folder / "").string();
  for (auto entry = std::ranges::lower_bound(index_.entries, start, {}, &IndexEntry::path);
       entry != index_.entries.end() && entry->path.starts_with(start); ++entry) {
    if (!entry->eyes.empty()) return true;
  }
  return false;
}

}  // namespace facesketch
