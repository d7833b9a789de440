// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/fuzz/target.h"

#include "core/base/archive.h"
#include "core/base/safe_write.h"
#include "tests/support/support.h"

namespace facesketch {

std::filesystem::path fuzz_file(const std::string& bytes) {
  static const ScratchFolder folder;
  std::filesystem::path file = folder / "input";
  // Replacing a file would wait for the disk.
  std::filesystem::remove(file);
  write_file(file, bytes);
  return file;
}

std::filesystem::path sealed_fuzz_file(const std::uint8_t* data, size_t size) {
  std::string bytes(data, data + size);
  seal_archive(bytes);
  return fuzz_file(bytes);
}

}  // namespace facesketch
