// SPDX-License-Identifier: GPL-3.0-or-later
// What the conditions on one column make of its cells.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/base/csv.h"
#include "core/search/condition.h"

namespace facesketch {

enum class Verdict { kKept, kUnknown, kDropped };

// The ways in which a table says that it does not know.
class UnknownWords {
 public:
  // `more` are the user's own, between semicolons.
  explicit UnknownWords(const std::string& more);

  [[nodiscard]] bool holds(std::string_view cell) const {
    return words_.contains(comparable(cell));
  }

 private:
  std::set<std::string> words_;
};

// One for each row. A cell must meet one of the conditions that ask for a value, and none that
// exclude one. Throws an Error if a condition matches no cell, or a cell could be read in two ways.
std::vector<Verdict> judge_column(const Table& table, size_t column,
                                  std::span<const Condition> conditions,
                                  const UnknownWords& unknown, DateOrder stated);

}  // namespace facesketch
