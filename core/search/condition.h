// SPDX-License-Identifier: GPL-3.0-or-later
// One --where: a value or a range that a cell must have, or must not.
#pragma once

#include <optional>
#include <string>

#include "core/search/quantity.h"

namespace facesketch {

// What the cells of a column show together.
struct ColumnConventions {
  DateOrder date_order = DateOrder::kUnstated;
  bool has_lengths = false;
  double unit = 0;  // in millimetres, if the lengths share one that is metric
};

class Condition {
 public:
  // From COLUMN=VALUE or COLUMN=LOW..HIGH, with an end that may be left open, or the same with !=.
  // Throws Fault::kUsage.
  explicit Condition(const std::string& text);

  [[nodiscard]] const std::string& column() const { return column_; }
  [[nodiscard]] const std::string& value() const { return value_; }
  [[nodiscard]] bool excludes() const { return excludes_; }

  // Whether it compares by anything but the text, and whether it may by date.
  [[nodiscard]] bool is_quantity() const { return low_ || high_; }
  [[nodiscard]] bool needs_dates() const { return is_range_ || kind() == Quantity::Kind::kDate; }

  // Each `cell` is comparable().
  [[nodiscard]] bool spells(const std::string& cell) const { return cell == wanted_; }

  // Whether the cell has the value. None if a range is asked of a cell without a digit. Throws
  // Fault::kDamaged, with the end of a sentence about the cell, if it cannot be compared.
  [[nodiscard]] std::optional<bool> matches(const std::string& cell,
                                            const ColumnConventions& conventions) const;

 private:
  [[nodiscard]] Quantity::Kind kind() const;
  [[nodiscard]] bool holds(Quantity cell, const ColumnConventions& conventions) const;

  std::string column_;
  std::string value_;
  std::string wanted_;
  bool excludes_ = false;
  bool is_range_ = false;
  std::optional<Quantity> low_;  // a single value is both
  std::optional<Quantity> high_;
};

}  // namespace facesketch
