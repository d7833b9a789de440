// SPDX-License-Identifier: GPL-3.0-or-later
// The container that models are saved in: named arrays and texts, versioned and checksummed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/safe_write.h"
#include "core/base/stored_array.h"

namespace facesketch {

// Arrays are two-dimensional, of 8U, 32S or 32F with up to four channels. Those read from a file
// point into one copy of its bytes, which they keep alive, and must not be written to.
struct Archive {
  std::map<std::string, cv::Mat> arrays;
  std::map<std::string, std::string> texts;

  // Throws Fault::kDamaged if the entry is missing, or has another type or size (-1 is any).
  [[nodiscard]] const cv::Mat& array(const std::string& name, int type, int rows = -1,
                                     int cols = -1) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;
};

// Throws Fault::kDamaged, naming the entry, unless `holds`.
void require_in_range(bool holds, std::string_view entry);

// What a file is: eight bytes that open it, and the newest version that this build knows.
struct FileKind {
  std::string_view magic;
  int version;
  std::uint64_t max_bytes = std::uint64_t{4} << 30;
};

struct ArchiveFile {
  Archive archive;
  int version = 0;
  std::string checksum;  // in hexadecimal; it identifies the contents
  StoredArray left{};
};

// The same archive always gives the same bytes, on any machine.
void write_archive(const std::filesystem::path& path, const FileKind& kind, const Archive& archive,
                   WriteRules rules);

// Every float in the result is finite. Throws an Error that names the file and the cause. An array
// of bytes may be named to be `left` in the file: it must be there, and is verified with the rest.
ArchiveFile read_archive(const std::filesystem::path& path, const FileKind& kind,
                         const std::string& left = {});

// Identifies the contents of these arrays, in hexadecimal.
std::string checksum_of_arrays(const std::vector<cv::Mat>& arrays);

// Sets the length and the checksum in an archive's header to suit the rest of its bytes.
void seal_archive(std::string& bytes);

}  // namespace facesketch
