// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/quantity.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <sstream>
#include <vector>

namespace facesketch {
namespace {

constexpr int kMonths = 12;
constexpr double kInch = 25.4;  // in millimetres

// GLib's \d takes the digits of any script, and only 0 to 9 are read as numbers.
const std::string kNoOtherDigits = R"((?!.*[^\D0-9]))";

class Pattern {
 public:
  explicit Pattern(const std::string& whole)
      : regex_(g_regex_new(("^" + kNoOtherDigits + "(?:" + whole + ")$").c_str(), G_REGEX_OPTIMIZE,
                           GRegexMatchFlags(), nullptr),
               g_regex_unref) {}

  // Every group, from 1; nothing if the text does not match.
  [[nodiscard]] std::vector<std::string> groups(const std::string& text) const {
    g_autoptr(GMatchInfo) match = nullptr;
    if (g_utf8_validate(text.c_str(), -1, nullptr) == FALSE ||
        g_regex_match(regex_.get(), text.c_str(), GRegexMatchFlags(), &match) == FALSE)
      return {};
    g_auto(GStrv) found = g_match_info_fetch_all(match);
    std::vector<std::string> all(found, found + g_strv_length(found));
    all.resize(g_regex_get_capture_count(regex_.get()) + 1);
    return all;
  }

 private:
  std::unique_ptr<GRegex, decltype(&g_regex_unref)> regex_;
};

// In 1,234 the comma could be either of two things.
std::optional<long double> plain_number(std::string text) {
  const size_t comma = text.find(',');
  if (comma != std::string::npos && text.size() - comma != 4) text[comma] = '.';
  if (text.find_first_not_of("+-.0123456789e") != std::string::npos) return std::nullopt;
  std::istringstream digits(text);
  digits.imbue(std::locale::classic());
  long double number = 0;
  return digits >> number && digits.eof() ? std::optional(number) : std::nullopt;
}

// 0 for a word that is no month in English.
int month_of(const std::string& word) {
  constexpr std::array<std::string_view, kMonths> kNames = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  if (g_ascii_isdigit(word[0])) return std::stoi(word);
  const auto* found =
      std::ranges::find_if(kNames, [&](auto name) { return name.starts_with(word); });
  return found == kNames.end() ? 0 : static_cast<int>(found - kNames.begin()) + 1;
}

struct WrittenDate {
  int year = 0;
  int month = 0;
  int day = 0;
  bool may_be_swapped = false;  // the day and the month
};

// A time of day may follow.
std::optional<WrittenDate> written_date(const std::string& text) {
  static const std::string time = R"((?:,?[ t]\d\d?[:.]\d\d[-+:.,\d ]*(?:[ap]\.?m\.?|z|utc)?)?)";
  static const Pattern year_first(R"((\d{4})([-/.])(\d\d?)\2(\d\d?))" + time);
  static const Pattern year_last(R"((\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d))" + time);
  static const Pattern day_first(
      R"((\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})[-/., ]*(\d{4}|\d\d))" + time);
  static const Pattern month_first(R"(([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4}))" + time);
  const auto date = [](const std::string& year, const std::string& month, const std::string& day,
                       bool may_be_swapped = false) {
    return WrittenDate{std::stoi(year), month_of(month), std::stoi(day), may_be_swapped};
  };
  if (const auto at = year_first.groups(text); !at.empty()) return date(at[1], at[3], at[4]);
  if (const auto at = year_last.groups(text); !at.empty()) return date(at[4], at[3], at[1], true);
  if (const auto at = day_first.groups(text); !at.empty()) return date(at[3], at[2], at[1]);
  if (const auto at = month_first.groups(text); !at.empty()) return date(at[3], at[1], at[2]);
  return std::nullopt;
}

std::optional<Quantity> date_of(WrittenDate date, DateOrder order) {
  constexpr int kFirstYear = 1000;
  constexpr int kLongestMonth = 31;
  if (date.may_be_swapped && date.day != date.month) {
    if (order == DateOrder::kUnstated) return std::nullopt;
    if (order == DateOrder::kMonthFirst) std::swap(date.day, date.month);
  }
  if (date.year < kFirstYear || date.month < 1 || date.month > kMonths || date.day < 1 ||
      date.day > kLongestMonth)
    return std::nullopt;
  return Quantity{Quantity::Kind::kDate, (date.year * 100.0L + date.month) * 100 + date.day};
}

std::optional<Quantity> length_of(const std::string& text) {
  constexpr int kInchesInAFoot = 12;
  static const std::string number = R"((\d+(?:[.,]\d\d?)?))";
  static const std::string inches = R"((?:["”“″]|['’′]{2}|in(?:s|ch|ches)?\.?))";
  static const Pattern in_feet(R"((\d) ?(?:['’‘′]|ft\.?|feet|foot)(?:[- ]*)" + number + " ?" +
                               inches + "?)?");
  static const Pattern in_one_unit(number + " ?(?:(mm|cm|m)|" + inches + ")");
  static const std::map<std::string, double> units = {
      {"mm", 1}, {"cm", 10}, {"m", 1000}, {"", kInch}};
  const auto amount = [](const std::string& digits) { return plain_number(digits).value_or(0); };
  if (const auto at = in_one_unit.groups(text); !at.empty())
    return Quantity{Quantity::Kind::kLength, amount(at[1]), units.at(at[2])};
  if (const auto at = in_feet.groups(text); !at.empty())
    return Quantity{Quantity::Kind::kLength, kInchesInAFoot * amount(at[1]) + amount(at[2]), kInch};
  return std::nullopt;
}

}  // namespace

std::optional<Quantity> quantity_of(const std::string& text, DateOrder order) {
  if (const auto number = plain_number(text)) return Quantity{Quantity::Kind::kNumber, *number};
  if (const auto date = written_date(text)) return date_of(*date, order);
  return length_of(text);
}

bool looks_like_a_date(const std::string& text) { return written_date(text).has_value(); }

std::optional<DateOrder> order_shown_by(const std::string& text) {
  const std::optional<WrittenDate> date = written_date(text);
  if (!date || !date->may_be_swapped || date->day == date->month) return std::nullopt;
  const bool day_first = date_of(*date, DateOrder::kDayFirst).has_value();
  const bool month_first = date_of(*date, DateOrder::kMonthFirst).has_value();
  if (day_first == month_first)
    return day_first ? std::optional(DateOrder::kUnstated) : std::nullopt;
  return day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

double unit_of_height(long double amount) {
  constexpr double kShortest = 1000;  // millimetres
  constexpr double kTallest = 2500;
  for (const double unit : {1000.0, kInch, 10.0}) {
    if (amount * unit >= kShortest && amount * unit <= kTallest) return unit;
  }
  return 0;
}

}  // namespace facesketch
