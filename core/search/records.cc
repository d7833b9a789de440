// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/records.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include "core/base/files.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

constexpr uint64_t kMostBytes = uint64_t{256} << 20;

std::string listed(const std::vector<std::string>& names) {
  constexpr size_t kMost = 30;
  return joined(std::span(names).first(std::min(kMost, names.size())), ", ",
                [](const std::string& name) { return printable(name); }) +
         (names.size() > kMost ? ", …" : "");
}

std::string comparable_path(std::string_view text) {
  std::string path = comparable(text);
  std::ranges::replace(path, '\\', '/');
  return path;
}

// What a photo's path must end with. An absolute path may be another machine's, so of that only the
// last folder and the name count.
std::vector<std::string> endings_of(const std::string& cell) {
  std::string path = comparable_path(cell);
  while (path.starts_with("./") || path.starts_with("../")) path.erase(0, path.find('/') + 1);
  const size_t name = path.rfind('/');
  const bool absolute = path.starts_with('/') || path.find(":/") == 1;
  if (!absolute || name == 0) return {path};
  return {path, path.substr(path.rfind('/', name - 1) + 1)};
}

}  // namespace

Records::Records(const RecordOptions& options, const std::vector<std::string_view>& photos)
    : verdicts_(photos.size(), Verdict::kKept) {
  const FileBytes file = read_file(options.records, kMostBytes);
  g_autofree char* digest = g_compute_checksum_for_data(
      G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(file.bytes.data()), file.bytes.size());
  sha256_ = digest;
  try {
    table_ = parse_table(file.bytes, "file");
    find_rows(photos);
    if (!options.person.empty()) person_ = column(options.person);
    std::map<size_t, std::vector<Condition>> by_column;
    for (const std::string& text : split(options.where, ";")) {
      const Condition condition(text);
      by_column[column(condition.column())].push_back(condition);
    }
    for (const auto& [number, conditions] : by_column) apply(number, conditions);
  } catch (const Error& error) {
    throw Error(error.fault(),
                format(_("“%s”: %s"), display_name(options.records).c_str(), error.what()));
  }
}

size_t Records::column(const std::string& name) const {
  const auto count = std::ranges::count(table_.columns, comparable(name), comparable);
  if (count == 1)
    return std::ranges::find(table_.columns, comparable(name), comparable) - table_.columns.begin();
  throw Error(Fault::kUsage,
              format(count == 0 ? _("It has no column “%s”. Its columns are: %s.")
                                : _("It has several columns “%s”. Its columns are: %s."),
                     printable(name).c_str(), listed(table_.columns).c_str()));
}

// The longest ending of a photo's path that a row names, with or without the extension.
void Records::find_rows(const std::vector<std::string_view>& photos) {
  const size_t file = column("file");
  struct Entry {
    const Table::Row* row;
    const Table::Row* rival = nullptr;
    std::string_view photo{};
  };
  std::unordered_map<std::string, Entry> entries;
  for (const Table::Row& row : table_.rows) {
    for (const std::string& ending : endings_of(row.cells[file])) {
      Entry& entry = entries.try_emplace(ending, Entry{&row}).first->second;
      if (entry.row->cells != row.cells) entry.rival = &row;
    }
  }
  entries.erase("");
  for (const std::string_view photo : photos) {
    const std::string path = comparable_path(photo);
    auto found = entries.end();
    for (size_t from = 0; found == entries.end() && from != std::string::npos;) {
      found = entries.find(path.substr(from));
      if (found == entries.end()) found = entries.find(path.substr(from, path.rfind('.') - from));
      from = path.find('/', from);
      if (from != std::string::npos) ++from;
    }
    rows_.push_back(found != entries.end() ? found->second.row : nullptr);
    if (found == entries.end()) continue;
    Entry& entry = found->second;
    if (entry.rival != nullptr) {
      throw Error(Fault::kDamaged,
                  format(_("Lines %d and %d say different things of “%s”."), entry.row->line,
                         entry.rival->line, printable(photo).c_str()));
    }
    if (!entry.photo.empty()) {
      throw Error(
          Fault::kDamaged,
          format(_("Line %d could mean “%s” or “%s”. Give more of the path."), entry.row->line,
                 printable(entry.photo).c_str(), printable(photo).c_str()));
    }
    entry.photo = photo;
  }
  if (!photos.empty() && std::ranges::count(rows_, nullptr) == std::ssize(rows_)) {
    throw Error(Fault::kUnsuited,
                format(_("Its column “file” names no photo of the gallery, such as “%s”."),
                       printable(photos[0]).c_str()));
  }
}

// A cell must meet one of the conditions on its column.
void Records::apply(size_t column, const std::vector<Condition>& conditions) {
  for (const Condition& condition : conditions) {
    if (std::ranges::any_of(table_.rows, [&](const Table::Row& row) {
          return condition.holds_for(row.cells[column], row.line).value_or(false);
        }))
      continue;
    std::set<std::string> values;
    for (const Table::Row& row : table_.rows) values.insert(comparable(row.cells[column]));
    values.erase("");
    throw Error(Fault::kUsage, format(_("No row has “%s” in the column “%s”. Its values are: %s."),
                                      printable(condition.value()).c_str(),
                                      printable(table_.columns[column]).c_str(),
                                      listed({values.begin(), values.end()}).c_str()));
  }
  for (size_t photo = 0; photo < rows_.size(); ++photo) {
    Verdict best = Verdict::kDropped;
    for (const Condition& condition : conditions) {
      const Table::Row* row = rows_[photo];
      const std::optional<bool> holds =
          row != nullptr ? condition.holds_for(row->cells[column], row->line) : std::nullopt;
      best = std::min(best, !holds   ? Verdict::kUnknown
                            : *holds ? Verdict::kKept
                                     : Verdict::kDropped);
    }
    verdicts_[photo] = std::max(verdicts_[photo], best);
  }
}

Record Records::record(size_t photo) const {
  Record cells;
  for (size_t i = 0; rows_[photo] != nullptr && i < table_.columns.size(); ++i) {
    if (!rows_[photo]->cells[i].empty())
      cells.emplace_back(table_.columns[i], rows_[photo]->cells[i]);
  }
  return cells;
}

std::string Records::person(size_t photo) const {
  return person_ && rows_[photo] != nullptr ? rows_[photo]->cells[*person_] : "";
}

}  // namespace facesketch
