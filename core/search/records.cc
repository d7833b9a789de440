// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/records.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/search/photo_rows.h"

namespace facesketch {
namespace {

constexpr uint64_t kMostBytes = uint64_t{256} << 20;

}  // namespace

std::string filter_summary(const FilterTally& tally) {
  if (tally.dropped.empty()) return {};
  std::string text =
      format(_("The filter kept %d of %d photos, %d of them because their value is unknown."),
             tally.kept, tally.photos, tally.unknown);
  for (const auto& [column, values] : tally.dropped) {
    std::vector<std::string> counted;
    counted.reserve(values.size());
    for (const auto& [value, count] : values)
      counted.push_back(format("%s (%d)", value.c_str(), count));
    text += ' ';
    text += format(_("By “%s” it dropped: %s."), printable(column).c_str(),
                   values.empty() ? _("nothing") : first_few(counted).c_str());
  }
  return text;
}

Records::Records(const RecordOptions& options, const std::vector<std::string_view>& photos)
    : unknown_(options.unknown) {
  const FileBytes file = read_file(options.records, kMostBytes);
  sha256_ = sha256_of(file.bytes);
  try {
    read(file.bytes, options, photos);
  } catch (const Error& error) {
    throw Error(error.fault(),
                format(_("“%s”: %s"), display_name(options.records).c_str(), error.what()));
  }
}

void Records::read(std::string_view bytes, const RecordOptions& options,
                   const std::vector<std::string_view>& photos) {
  const std::string text = table_text(bytes, options.encoding);
  const std::string file_column = printable(options.file_column);
  std::optional<Table> table = parse_table(text, options.file_column);
  if (!table) {
    throw Error(
        Fault::kDamaged,
        format(
            _("It has no column named “%s”. Give --file-column the one that names the photos: %s."),
            file_column.c_str(), first_few(likely_columns(text)).c_str()));
  }
  table_ = std::move(*table);
  rows_ = rows_of_photos(table_, use_column(options.file_column), photos);
  if (!photos.empty() && std::ranges::count(rows_, nullptr) == std::ssize(rows_)) {
    throw Error(Fault::kUnsuited,
                format(_("Its column “%s” names no photo of the gallery, such as “%s”."),
                       file_column.c_str(), printable(photos[0]).c_str()));
  }
  if (!options.person.empty()) person_ = use_column(options.person);
  for (const std::string& names : split(options.show, ";")) {
    // A column's name may have a comma of its own.
    const bool whole = std::ranges::count(table_.columns, comparable(names), comparable) > 0;
    for (const std::string& name : split(names, whole ? ";" : ",")) use_column(name);
  }
  std::map<size_t, std::vector<Condition>> by_column;
  for (const std::string& written : split(options.where, ";")) {
    const Condition condition(written);
    by_column[use_column(condition.column())].push_back(condition);
  }
  for (const auto& [column, conditions] : by_column)
    verdicts_[column] = judge_column(table_, column, conditions, unknown_, options.date_order);
}

size_t Records::use_column(const std::string& name) {
  const auto count = std::ranges::count(table_.columns, comparable(name), comparable);
  if (count != 1) {
    throw Error(Fault::kUsage,
                format(count == 0 ? _("It has no column “%s”. Its columns are: %s.")
                                  : _("It has several columns “%s”. Its columns are: %s."),
                       printable(name).c_str(), first_few(table_.columns).c_str()));
  }
  const size_t column =
      std::ranges::find(table_.columns, comparable(name), comparable) - table_.columns.begin();
  used_.insert(column);
  return column;
}

Verdict Records::verdict(size_t photo) const {
  const Table::Row* row = rows_[photo];
  Verdict worst = Verdict::kKept;
  for (const auto& [column, by_row] : verdicts_)
    worst = std::max(worst, row != nullptr ? by_row[row - table_.rows.data()] : Verdict::kUnknown);
  return worst;
}

Record Records::record(size_t photo) const {
  Record cells;
  for (const size_t column : used_) {
    if (rows_[photo] != nullptr && !rows_[photo]->cells[column].empty())
      cells.emplace_back(table_.columns[column], rows_[photo]->cells[column]);
  }
  return cells;
}

std::string Records::person(size_t photo) const {
  if (!person_ || rows_[photo] == nullptr) return {};
  const std::string& name = rows_[photo]->cells[*person_];
  return unknown_.holds(name) ? "" : name;
}

FilterTally Records::tally(const std::function<bool(size_t)>& counts) const {
  FilterTally tally;
  std::vector<const Table::Row*> dropped;
  for (size_t photo = 0; photo < rows_.size(); ++photo) {
    if (!counts(photo)) continue;
    ++tally.photos;
    const Verdict found = verdict(photo);
    tally.unknown += found == Verdict::kUnknown ? 1 : 0;
    if (found == Verdict::kDropped) dropped.push_back(rows_[photo]);
  }
  tally.kept = tally.photos - static_cast<int>(dropped.size());
  for (const auto& [column, by_row] : verdicts_) {
    std::map<std::string_view, int> photos;
    for (const Table::Row* row : dropped) {
      if (by_row[row - table_.rows.data()] == Verdict::kDropped) ++photos[row->cells[column]];
    }
    FilterTally::Dropped by_value{table_.columns[column], {photos.begin(), photos.end()}};
    std::ranges::stable_sort(by_value.values, std::greater(), &std::pair<std::string, int>::second);
    tally.dropped.push_back(std::move(by_value));
  }
  return tally;
}

Table browse_records(const RecordOptions& options) {
  const std::string text =
      table_text(read_file(options.records, kMostBytes).bytes, options.encoding);
  std::optional<Table> table = parse_table(text, options.file_column);
  return table ? std::move(*table) : Table{likely_columns(text), {}};
}

}  // namespace facesketch
