// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/condition.h"

#include <cmath>

#include "core/base/csv.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

// Of a number, or of a date as 2024-01-31. In 1,234 the comma could be either of two things.
std::optional<double> magnitude(std::string text) {
  if (text.size() >= 10 && g_ascii_ispunct(text[4]) && text[7] == text[4])
    text = text.substr(0, 4) + text.substr(5, 2) + text.substr(8, 2);
  const size_t comma = text.find(',');
  if (comma != std::string::npos && text.size() - comma != 4) text[comma] = '.';
  if (text.empty() || text.find_first_not_of("+-.0123456789eE") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const double number = g_ascii_strtod(text.c_str(), &end);
  return *end == 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

Condition::Condition(const std::string& text) {
  const auto refusal = [&] {
    return Error(Fault::kUsage,
                 format(_("The option “where” must be COLUMN=VALUE, or COLUMN=LOW..HIGH with "
                          "numbers or dates as 2024-01-31; not “%s”."),
                        printable(text).c_str()));
  };
  const size_t equals = text.find('=');
  if (equals == std::string::npos) throw refusal();
  column_ = text.substr(0, equals);
  value_ = text.substr(equals + 1);
  wanted_ = comparable(value_);
  if (wanted_.empty()) throw refusal();
  const size_t dots = wanted_.find("..");
  if (dots == std::string::npos) return;
  const auto end = [&](const std::string& part, double open) {
    const std::optional<double> number =
        comparable(part).empty() ? open : magnitude(comparable(part));
    if (!number) throw refusal();
    return *number;
  };
  range_ = {end(wanted_.substr(0, dots), -HUGE_VAL), end(wanted_.substr(dots + 2), HUGE_VAL)};
  if (range_->first > range_->second) throw refusal();
}

std::optional<bool> Condition::holds_for(const std::string& cell, int line) const {
  if (cell.empty()) return std::nullopt;
  const std::optional<double> number = magnitude(cell);
  if (!range_) return comparable(cell) == wanted_ || (number && number == magnitude(wanted_));
  if (number) return *number >= range_->first && *number <= range_->second;
  // A spreadsheet writes a formula's error as #DIV/0! and the like.
  if (cell[0] == '#' || cell.find_first_of("0123456789") == std::string::npos) return std::nullopt;
  throw Error(
      Fault::kDamaged,
      format(
          _("On line %d, “%s” in the column “%s” is not a plain number or a date as 2024-01-31."),
          line, printable(cell).c_str(), printable(column_).c_str()));
}

}  // namespace facesketch
