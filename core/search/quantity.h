// SPDX-License-Identifier: GPL-3.0-or-later
// The numbers, dates and lengths that records are written with. Each text is comparable().
#pragma once

#include <optional>
#include <string>

#include "core/search/search_options.h"

namespace facesketch {

struct Quantity {
  enum class Kind { kNumber, kDate, kLength };

  Kind kind = Kind::kNumber;
  long double amount = 0;  // a date as 20240131; a length in its unit
  double unit = 0;         // of a length, in millimetres
};

// None for any other text, and for what could be read in two ways: 1,234, a year of two digits, or
// 01/02/2024 without an `order`.
std::optional<Quantity> quantity_of(const std::string& text,
                                    DateOrder order = DateOrder::kUnstated);

// Whether it is shaped like a date, be it one that cannot be read.
bool looks_like_a_date(const std::string& text);

// The order that a date with its year last must have, or kUnstated if it could have either. None
// for any other text, and if the order makes no difference.
std::optional<DateOrder> order_shown_by(const std::string& text);

// The one unit in which this number is a person's height; 0 if there is none.
double unit_of_height(long double amount);

}  // namespace facesketch
