// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/condition.h"

#include <algorithm>
#include <cmath>

#include "core/base/csv.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

using Kind = Quantity::Kind;

constexpr long double kFirstDate = 1000'01'01;

// A spreadsheet keeps 15 digits of a number. What has more, or an "e" among them, is a name.
bool is_identifier(const std::string& text) {
  constexpr int kMostDigits = 15;
  const std::optional<Quantity> read = quantity_of(text);
  return read && read->kind == Kind::kNumber &&
         (text.find('e') != std::string::npos ||
          std::ranges::count_if(text, [](char c) { return g_ascii_isdigit(c); }) > kMostDigits);
}

// They are not read, so nothing is known of such a number.
bool has_other_digits(const std::string& text) {
  for (const char* at = text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
    if (!g_ascii_isdigit(*at) && g_unichar_isdigit(g_utf8_get_char(at)) != FALSE) return true;
  }
  return false;
}

// In whole tenths of a millimetre. A bare number is in the column's unit, or else is a height.
long double in_common_unit(const Quantity& length, long double typical,
                           const ColumnConventions& conventions) {
  double unit = length.unit;
  if (unit == 0) unit = conventions.unit != 0 ? conventions.unit : unit_of_height(typical);
  if (unit == 0) {
    throw Error(Fault::kDamaged,
                _("cannot be compared, as a unit is missing. Write lengths as 5'6\" or 168cm."));
  }
  return std::round(10 * length.amount * unit);
}

}  // namespace

Condition::Condition(const std::string& text) {
  const auto refusal = [&] {
    return Error(
        Fault::kUsage,
        format(_("The option “where” must be COLUMN=VALUE, COLUMN!=VALUE, or COLUMN=LOW..HIGH with "
                 "numbers, heights, or dates as 2024-01-31; not “%s”."),
               printable(text).c_str()));
  };
  const size_t equals = text.find('=');
  if (equals == std::string::npos) throw refusal();
  excludes_ = equals > 0 && text[equals - 1] == '!';
  column_ = text.substr(0, excludes_ ? equals - 1 : equals);
  value_ = text.substr(equals + 1);
  wanted_ = comparable(value_);
  if (wanted_.empty()) throw refusal();
  const size_t dots = wanted_.find("..");
  is_range_ = dots != std::string::npos;
  if (!is_range_) {
    if (!is_identifier(wanted_)) low_ = high_ = quantity_of(wanted_);
    return;
  }
  const auto end = [&](const std::string& part) {
    const std::optional<Quantity> read = quantity_of(comparable(part));
    if (!read && !comparable(part).empty()) throw refusal();
    return read;
  };
  low_ = end(wanted_.substr(0, dots));
  high_ = end(wanted_.substr(dots + 2));
  if (!is_quantity()) throw refusal();
  if (!low_ || !high_) return;
  // As in 160..175cm.
  if (low_->kind == Kind::kNumber && high_->kind == Kind::kLength)
    low_ = {Kind::kLength, low_->amount, high_->unit};
  if (low_->kind != high_->kind || (low_->unit == high_->unit && low_->amount > high_->amount))
    throw refusal();
}

Kind Condition::kind() const { return high_.value_or(low_.value_or(Quantity())).kind; }

bool Condition::holds(Quantity cell, const ColumnConventions& conventions) const {
  Quantity low = low_.value_or(Quantity{kind(), -HUGE_VALL});
  Quantity high = high_.value_or(Quantity{kind(), HUGE_VALL});
  const long double typical = high_ ? high.amount : low.amount;
  if (cell.kind == Kind::kDate || kind() == Kind::kDate) {
    // Either may be written as 20240131.
    if (is_range_ && std::min(cell.amount, typical) < kFirstDate) {
      throw Error(Fault::kDamaged, _("cannot be compared, as only one of the two is a date. Dates "
                                     "in a condition are written as 2024-01-31."));
    }
  } else if (conventions.has_lengths || kind() == Kind::kLength) {
    cell.amount = in_common_unit(cell, cell.amount, conventions);
    if (low_) low.amount = in_common_unit(low, typical, conventions);
    if (high_) high.amount = in_common_unit(high, typical, conventions);
  }
  return cell.amount >= low.amount && cell.amount <= high.amount;
}

std::optional<bool> Condition::matches(const std::string& cell,
                                       const ColumnConventions& conventions) const {
  if (spells(cell)) return true;
  if (!is_range_ && (!is_quantity() || is_identifier(cell))) return false;
  if (const std::optional<Quantity> read = quantity_of(cell, conventions.date_order))
    return holds(*read, conventions);
  if (needs_dates() && looks_like_a_date(cell)) {
    throw Error(Fault::kDamaged, _("is not a whole date with a year of four digits. If it means "
                                   "that the date is not known, give it to --unknown."));
  }
  if (!is_range_) return has_other_digits(cell) ? std::nullopt : std::optional(false);
  // A spreadsheet writes a formula's error as #DIV/0! and the like.
  if (cell[0] == '#' || cell.find_first_of("0123456789") == std::string::npos) return std::nullopt;
  throw Error(Fault::kDamaged, _("is not a plain number, a date or a height. If it means that the "
                                 "value is not known, give it to --unknown."));
}

}  // namespace facesketch
