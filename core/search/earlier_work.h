// SPDX-License-Identifier: GPL-3.0-or-later
// What earlier runs of indexing found: the index, and the work of a run that was stopped.
#pragma once

#include <unordered_map>

#include "core/search/index_file.h"

namespace facesketch {

// What to do when the file is not an index that this model and these options can add to.
enum class IfUnsuited { kRefuse, kReplace };

// Where a run saves its work now and then.
std::filesystem::path unfinished_file(const std::filesystem::path& index);

class EarlierWork {
 public:
  EarlierWork(const std::filesystem::path& index, const IndexOrigin& origin,
              IfUnsuited if_unsuited);
  EarlierWork(const EarlierWork&) = delete;
  EarlierWork& operator=(const EarlierWork&) = delete;

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] const Index& unfinished() const { return unfinished_; }

  // These are null where there is no such entry.
  [[nodiscard]] const IndexEntry* unchanged(const std::string& path) const;
  // For a picture that was only moved, copied or touched.
  [[nodiscard]] const IndexEntry* with_checksum(std::string_view checksum) const;
  // In the index, however out of date.
  [[nodiscard]] const IndexEntry* with_faces(std::string_view path) const;

  [[nodiscard]] bool has_faces_below(const std::filesystem::path& folder) const;

 private:
  Index index_;
  Index unfinished_;
  std::unordered_map<std::string_view, const IndexEntry*> by_path_;
  std::unordered_map<std::string_view, const IndexEntry*> by_checksum_;
};

}  // namespace facesketch
