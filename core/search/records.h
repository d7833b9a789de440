// SPDX-License-Identifier: GPL-3.0-or-later
// What is known about the photos of a gallery, from the user's table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/csv.h"
#include "core/search/condition.h"
#include "core/search/search_options.h"

namespace facesketch {

// A row's cells that are not empty, each after its column's name.
using Record = std::vector<std::pair<std::string, std::string>>;

class Records {
 public:
  // `photos` are absolute paths. Throws an Error that names the table and the cause.
  Records(const RecordOptions& options, const std::vector<std::string_view>& photos);

  // By a photo's place in that list.
  [[nodiscard]] bool keeps(size_t photo) const { return verdicts_[photo] != Verdict::kDropped; }
  [[nodiscard]] bool is_unknown(size_t photo) const {
    return verdicts_[photo] == Verdict::kUnknown;
  }
  [[nodiscard]] Record record(size_t photo) const;
  // Empty if it is not known, or not asked for.
  [[nodiscard]] std::string person(size_t photo) const;

  [[nodiscard]] const std::string& sha256() const { return sha256_; }

 private:
  enum class Verdict { kKept, kUnknown, kDropped };

  [[nodiscard]] size_t column(const std::string& name) const;
  void find_rows(const std::vector<std::string_view>& photos);
  void apply(size_t column, const std::vector<Condition>& conditions);

  Table table_;
  std::string sha256_;
  std::optional<size_t> person_;
  std::vector<const Table::Row*> rows_;  // of each photo, or null
  std::vector<Verdict> verdicts_;
};

}  // namespace facesketch
