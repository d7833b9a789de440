// SPDX-License-Identifier: GPL-3.0-or-later
// What is known about the photos of a gallery, from the user's table.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/csv.h"
#include "core/search/column_filter.h"
#include "core/search/search_options.h"

namespace facesketch {

// Cells that are not empty, each after its column's name.
using Record = std::vector<std::pair<std::string, std::string>>;

// What a filter did, in photos.
struct FilterTally {
  struct Dropped {
    std::string column;
    std::vector<std::pair<std::string, int>> values;  // the most frequent first
  };
  int photos = 0;
  int kept = 0;
  int unknown = 0;                 // of those, because the table does not say
  std::vector<Dropped> dropped{};  // for each column that has a condition
};

// As sentences; empty if there was no condition.
std::string filter_summary(const FilterTally& tally);

class Records {
 public:
  // `photos` are absolute paths. Throws an Error that names the table and the cause.
  Records(const RecordOptions& options, const std::vector<std::string_view>& photos);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  // By a photo's place in that list.
  [[nodiscard]] Verdict verdict(size_t photo) const;
  // Only the columns that the options name: the others may hold addresses or health markers.
  [[nodiscard]] Record record(size_t photo) const;
  // Empty if it is not known, or not asked for.
  [[nodiscard]] std::string person(size_t photo) const;

  [[nodiscard]] FilterTally tally(const std::function<bool(size_t photo)>& counts) const;

  [[nodiscard]] const std::string& sha256() const { return sha256_; }

 private:
  void read(std::string_view bytes, const RecordOptions& options,
            const std::vector<std::string_view>& photos);
  // Which is then part of each record.
  size_t use_column(const std::string& name);

  Table table_;
  std::string sha256_;
  UnknownWords unknown_;
  std::set<size_t> used_;
  std::optional<size_t> person_;
  std::vector<const Table::Row*> rows_;              // of each photo, or null
  std::map<size_t, std::vector<Verdict>> verdicts_;  // by column, for each row
};

// For choosing from lists: the table, or only its likely columns while none is the file's.
Table browse_records(const RecordOptions& options);

}  // namespace facesketch
