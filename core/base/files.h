// SPDX-License-Identifier: GPL-3.0-or-later
// Reading and writing files whole, and finding the files that are installed with the program.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

namespace facesketch {

enum class Readers { kAnyone, kOwner };

// Replaces `path` with `bytes`, or leaves it as it was and throws.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                Readers readers = Readers::kAnyone);

// Makes `folder` and its parents if need be. Throws Fault::kFile unless files can be put in it, so
// a long job can find that out before it starts.
void prepare_folder(const std::filesystem::path& folder);

struct MappedFile {
  std::string_view bytes;
  std::shared_ptr<void> mapping;  // keeps `bytes` valid
};

// Throws an Error that names the file if it is unreadable, empty or larger than `max_bytes`.
MappedFile map_file(const std::filesystem::path& path, std::uint64_t max_bytes);

// A file shipped with facesketch, such as "starter.fsm", found relative to the running program:
// in data/ beside it, in ../share/facesketch/, or in models/ of the build tree that holds it.
std::filesystem::path data_file(std::string_view name);

// Makes _() translate, from the catalogues that are installed with the program.
void bind_translations();

}  // namespace facesketch
