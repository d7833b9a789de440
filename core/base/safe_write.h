// SPDX-License-Identifier: GPL-3.0-or-later
// Writing a file whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace facesketch {

struct WriteRules {
  bool replace = true;      // otherwise a file that has the name by then is kept
  bool owner_only = false;  // otherwise the file is as private as the one that it replaces
};

Error cannot_write(const std::filesystem::path& path, const std::string& cause);
Error exists_already(const std::filesystem::path& path);

// Whether anything has this name, be it only a link that leads nowhere.
bool name_is_taken(const std::filesystem::path& path);

// A hidden file beside `path`, which takes that name once it is complete and is otherwise removed.
// A link is written through.
class PendingFile {
 public:
  PendingFile(const std::filesystem::path& path, WriteRules rules, const std::string& suffix = {});
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  // For another program to fill.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  void write(std::string_view bytes) const;
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  WriteRules rules_;
  int descriptor_ = -1;
};

// Gives `path` these bytes, or leaves it as it was and throws.
void write_file(const std::filesystem::path& path, std::string_view bytes, WriteRules rules = {});

// Makes `folder` and its parents if need be. Throws Fault::kFile unless files can be put in it, so
// a long job can find that out before it starts.
void prepare_folder(const std::filesystem::path& folder);

}  // namespace facesketch
