// SPDX-License-Identifier: GPL-3.0-or-later
// Gallery indexes on disk (.fsi).
#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/stored_array.h"
#include "core/search/matchers/matcher.h"
#include "core/search/search_options.h"

namespace facesketch {

inline constexpr int kMaxIndexedFaces = 1'000'000;

// What made the descriptors.
struct IndexOrigin {
  std::string model_name;
  std::string model_checksum;
  IndexOptions options;
  int length = 0;             // bytes in a descriptor
  std::string fingerprint{};  // the matcher's; in format 1 the model's checksum stands for it
  std::string recipe{};       // see descriptor_recipe; empty in format 1
};

IndexOrigin origin_of(const Model& model, const IndexOptions& options, const Matcher& matcher);

// What is known of one picture file. It points into memory that something else owns.
struct IndexEntry {
  std::string_view path;      // absolute
  std::string_view stamp;     // see file_stamp; empty if the file is to be examined again
  std::string_view checksum;  // of the file's bytes; empty if it could not be read
  std::string_view reason;    // why it has no face
  std::span<const Eyes> eyes;
  const uint8_t* descriptors = nullptr;  // one after another, for each pair of eyes
  StoredRow stored{};                    // where the first of them lies in an index that was opened
};

struct Index {
  IndexOrigin origin;
  std::vector<IndexEntry> entries;  // by path
  int faces = 0;
  bool may_hold_dlib = false;  // see Cue
  std::string checksum;
  std::vector<cv::Mat> storage;  // what the entries point into
  std::shared_ptr<const StoredArray> descriptors;
};

// The work saved by a run that has not finished is a kind of file that cannot be searched.
enum class IndexState { kComplete, kUnfinished };

// Whether the file begins as an index does.
bool is_index(const std::filesystem::path& path);

// Verifies the whole file, and leaves the descriptors in it. Throws an Error that names the file
// and the cause.
Index open_index(const std::filesystem::path& path, IndexState state = IndexState::kComplete);

// The same, with the descriptors in memory.
Index read_index(const std::filesystem::path& path, IndexState state = IndexState::kComplete);

// The entries may come in any order. The file is readable by its owner only.
void write_index(const std::filesystem::path& path, const IndexOrigin& origin,
                 std::vector<IndexEntry> entries, IndexState state = IndexState::kComplete,
                 bool replace = true);

// Throws Fault::kUnsuited, naming the file and the difference, unless descriptors of the two
// origins can be compared.
void check_origin(const std::filesystem::path& path, const IndexOrigin& found,
                  const IndexOrigin& wanted);

}  // namespace facesketch
