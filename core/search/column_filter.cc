// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/column_filter.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

// One of a column's distinct values, where it is first met.
struct Value {
  std::string text;  // comparable
  const Table::Row* row;
  bool known;
};

class ColumnJudge {
 public:
  ColumnJudge(const Table& table, size_t column, const UnknownWords& unknown)
      : column_(column), name_(printable(table.columns[column])) {
    std::unordered_map<std::string, size_t> places;
    for (const Table::Row& row : table.rows) {
      const auto [place, fresh] = places.try_emplace(comparable(row.cells[column]), values_.size());
      if (fresh) values_.push_back({place->first, &row, !unknown.holds(place->first)});
      value_of_row_.push_back(place->second);
    }
  }

  [[nodiscard]] std::vector<Verdict> verdicts(std::span<const Condition> conditions,
                                              DateOrder stated) const {
    ColumnConventions conventions;
    if (std::ranges::any_of(conditions, &Condition::is_quantity))
      conventions = length_conventions();
    if (std::ranges::any_of(conditions, &Condition::needs_dates))
      conventions.date_order = date_order(stated);
    const bool only_excludes = std::ranges::all_of(conditions, &Condition::excludes);
    std::vector<Verdict> asked(values_.size(), only_excludes ? Verdict::kKept : Verdict::kDropped);
    std::vector<Verdict> spared(values_.size(), Verdict::kKept);
    for (const Condition& condition : conditions) {
      bool met = false;
      for (size_t i = 0; i < values_.size(); ++i) {
        const std::optional<bool> match = matches(condition, values_[i], conventions);
        met |= match.value_or(false);
        Verdict own = Verdict::kUnknown;
        if (match) own = *match != condition.excludes() ? Verdict::kKept : Verdict::kDropped;
        if (condition.excludes()) spared[i] = std::max(spared[i], own);
        if (!condition.excludes()) asked[i] = std::min(asked[i], own);
      }
      if (!met) throw no_row_has(condition);
    }
    std::vector<Verdict> by_row(value_of_row_.size());
    std::ranges::transform(value_of_row_, by_row.begin(),
                           [&](size_t i) { return std::max(asked[i], spared[i]); });
    return by_row;
  }

 private:
  // `fault` ends a sentence about the cell.
  [[nodiscard]] Error about(const Value& value, const char* fault) const {
    return {Fault::kDamaged,
            format(_("On line %d, “%s” in the column “%s” %s"), value.row->line,
                   printable(value.row->cells[column_]).c_str(), name_.c_str(), fault)};
  }

  [[nodiscard]] Error no_row_has(const Condition& condition) const {
    std::set<std::string> texts;
    for (const Value& value : values_) texts.insert(value.text);
    texts.erase("");
    return {Fault::kUsage, format(_("No row has “%s” in the column “%s”. Its values are: %s."),
                                  printable(condition.value()).c_str(), name_.c_str(),
                                  first_few({texts.begin(), texts.end()}).c_str())};
  }

  [[nodiscard]] std::optional<bool> matches(const Condition& condition, const Value& value,
                                            const ColumnConventions& conventions) const {
    if (!value.known) return condition.spells(value.text) ? std::optional(true) : std::nullopt;
    try {
      return condition.matches(value.text, conventions);
    } catch (const Error& error) {
      throw about(value, error.what());
    }
  }

  [[nodiscard]] ColumnConventions length_conventions() const {
    std::set<double> units;
    for (const Value& value : values_) {
      const std::optional<Quantity> read = value.known ? quantity_of(value.text) : std::nullopt;
      if (read) units.insert(read->unit);
    }
    const double largest = units.empty() ? 0 : *units.rbegin();
    // Beside feet and inches, people give centimetres as often as inches.
    const bool shared = units.size() == 1 && largest == std::round(largest);
    return {.has_lengths = largest > 0, .unit = shared ? largest : 0};
  }

  // Any date with a number above 12 tells the order of all.
  [[nodiscard]] DateOrder date_order(DateOrder stated) const {
    std::map<DateOrder, const Value*> first;
    for (const Value& value : values_) {
      const std::optional<DateOrder> order =
          value.known ? order_shown_by(value.text) : std::nullopt;
      if (order) first.try_emplace(*order, &value);
    }
    DateOrder order = stated;
    for (const DateOrder shown : {DateOrder::kDayFirst, DateOrder::kMonthFirst}) {
      if (!first.contains(shown) || order == shown) continue;
      if (order != DateOrder::kUnstated) {
        throw about(*first[shown],
                    stated == DateOrder::kUnstated
                        ? _("has its month first, but other dates there have their day first.")
                        : _("does not have its day and month in the order of --date-order."));
      }
      order = shown;
    }
    if (order == DateOrder::kUnstated && first.contains(order)) {
      throw about(*first[order], _("could have its day or its month first, and no other date there "
                                   "tells. Give --date-order dmy or mdy."));
    }
    return order;
  }

  size_t column_;
  std::string name_;
  std::vector<Value> values_;
  std::vector<size_t> value_of_row_;
};

}  // namespace

UnknownWords::UnknownWords(const std::string& more)
    : words_{"",           "null",       "(null)",    "\\n", "nan",     "n/a",       "#n/a",
             "n.a.",       "na",         "u",         "unk", "unknown", "not known", "not recorded",
             "not stated", "-",          "--",        "–",   "—",       "?",         "??",
             "???",        "0000-00-00", "00/00/0000"} {
  for (const std::string& word : split(more, ";")) words_.insert(comparable(word));
}

std::vector<Verdict> judge_column(const Table& table, size_t column,
                                  std::span<const Condition> conditions,
                                  const UnknownWords& unknown, DateOrder stated) {
  return ColumnJudge(table, column, unknown).verdicts(conditions, stated);
}

}  // namespace facesketch
