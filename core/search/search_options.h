// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set when indexing and searching.
#pragma once

#include <optional>
#include <string>

#include "core/base/option.h"
#include "core/face/eyes.h"

namespace facesketch {

enum class MatcherKind { kBest, kKnda, kSrc };

struct IndexOptions {
  MatcherKind matcher = MatcherKind::kBest;
  bool aligned = false;  // the photos are cropped as the model's frame is
  bool operator==(const IndexOptions&) const = default;
};

inline constexpr int kMaxCandidates = 1000;

struct SearchOptions {
  int top = 50;              // 1 to kMaxCandidates
  bool aligned = false;      // the sketch is cropped as the model's frame is
  std::optional<Eyes> eyes;  // placed by hand; otherwise the largest face is taken
  std::string ignore{};      // parts of the face, between commas
  bool combine = false;      // the sketches show one person
  // A second look: photos of the gallery, between semicolons.
  std::string more_like{};
  std::string reject{};
};

enum class DateOrder { kUnstated, kDayFirst, kMonthFirst };

struct RecordOptions {
  std::string records{};  // the table's file
  std::string where{};    // conditions, between semicolons
  std::string person{};   // a column
  std::string show{};     // columns, between commas
  // How the table is read.
  std::string file_column = "file";
  std::string encoding{};
  DateOrder date_order = DateOrder::kUnstated;
  std::string unknown{};  // more words for it, between semicolons
  bool operator==(const RecordOptions&) const = default;
};

OptionTable option_table(IndexOptions& options);
OptionTable option_table(SearchOptions& options);
OptionTable option_table(RecordOptions& options);

// As --matcher spells it.
std::string matcher_name(MatcherKind kind);

// The options as a command line has them, with the matcher or the number of candidates always
// named.
std::string flags_of(const IndexOptions& options);
std::string flags_of(const SearchOptions& options);
std::string flags_of(RecordOptions options);

}  // namespace facesketch
