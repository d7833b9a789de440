// SPDX-License-Identifier: GPL-3.0-or-later
// Reading files, and knowing whether one has changed.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace facesketch {

Error cannot_read(const std::filesystem::path& path, const std::string& cause);

// Changes whenever the file may have. Empty if there is no such file.
std::string file_stamp(const std::filesystem::path& path);

// Throws Fault::kFile unless the file still has this stamp.
void check_unchanged(const std::filesystem::path& path, const std::string& stamp);

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Throws an Error that names the file if it is unreadable, empty or larger than `max_bytes`.
OpenFile open_file(const std::filesystem::path& path, std::uint64_t max_bytes = UINT64_MAX);

std::uint64_t size_of(const OpenFile& file);

// Reads parts of a file that had this stamp. It is for one thread.
class PartReader {
 public:
  PartReader(std::filesystem::path path, std::string stamp);

  void read(std::uint64_t offset, std::span<std::byte> to);
  // What was read can be trusted once this has returned.
  void check() const { check_unchanged(path_, stamp_); }

 private:
  std::filesystem::path path_;
  std::string stamp_;
  OpenFile file_;
};

struct FileBytes {
  std::string_view bytes;
  std::shared_ptr<void> storage;  // keeps `bytes` valid
};

struct ByteRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

// A copy in memory: a mapping would change, or fault, when someone overwrites the file. Bytes that
// are `skipped` are undefined, and take no memory. Throws as open_file and check_unchanged do.
FileBytes read_file(const std::filesystem::path& path, std::uint64_t max_bytes,
                    ByteRange skipped = {});

// The XXH3 64-bit hash of a file, in hexadecimal. Throws as open_file does.
std::string file_checksum(const std::filesystem::path& path);

// In hexadecimal.
std::string sha256_of(std::string_view bytes);

}  // namespace facesketch
