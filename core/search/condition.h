// SPDX-License-Identifier: GPL-3.0-or-later
// One --where: a value or a range that a cell must have.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace facesketch {

class Condition {
 public:
  // From COLUMN=VALUE or COLUMN=LOW..HIGH; an end may be left open. Throws Fault::kUsage.
  explicit Condition(const std::string& text);

  [[nodiscard]] const std::string& column() const { return column_; }
  [[nodiscard]] const std::string& value() const { return value_; }

  // None if the cell is empty or, for a range, has no digit. Throws Fault::kDamaged for a cell
  // that could be read in two ways.
  [[nodiscard]] std::optional<bool> holds_for(const std::string& cell, int line) const;

 private:
  std::string column_;
  std::string value_;
  std::string wanted_;
  std::optional<std::pair<double, double>> range_;
};

}  // namespace facesketch
