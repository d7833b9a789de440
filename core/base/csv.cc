// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/csv.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

constexpr int kMostTitleRows = 50;

std::string trimmed(std::string cell) {
  for (size_t at = 0; (at = cell.find("\xc2\xa0", at)) != std::string::npos;)
    cell.erase(at, 1)[at] = ' ';
  cell.erase(cell.find_last_not_of(" \t\r\n") + 1);
  return cell.erase(0, cell.find_first_not_of(" \t\r\n"));
}

// Takes rows off the front of a text.
struct Reader {
  std::string_view rest;
  char separator;
  int line = 1;
  bool unclosed = false;

  Table::Row next() {
    Table::Row row{line, {{}}};
    bool quoted = false;
    while (!rest.empty()) {
      char c = rest.front();
      rest.remove_prefix(c == '\r' && rest.starts_with("\r\n") ? 2 : 1);
      if (c == '\r') c = '\n';
      line += c == '\n' ? 1 : 0;
      std::string& cell = row.cells.back();
      if (c == '"' && quoted && rest.starts_with('"')) {
        cell += c;
        rest.remove_prefix(1);
      } else if (c == '"' && (quoted || cell.find_first_not_of(' ') == std::string::npos)) {
        quoted = !quoted;
      } else if (!quoted && c == '\n') {
        break;
      } else if (!quoted && c == separator) {
        row.cells.emplace_back();
      } else {
        cell += c;
      }
    }
    unclosed = quoted;
    for (std::string& cell : row.cells) cell = trimmed(cell);
    return row;
  }
};

std::array<Reader, 4> readers_of(std::string_view text) {
  return {Reader{text, ','}, Reader{text, ';'}, Reader{text, '\t'}, Reader{text, '|'}};
}

Table rows_below(std::vector<std::string> heading, Reader reader) {
  Table table{std::move(heading), {}};
  while (!reader.rest.empty()) {
    Table::Row row = reader.next();
    if (reader.unclosed)
      throw Error(Fault::kDamaged,
                  format(_("A quotation mark on line %d is never closed."), row.line));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty()) continue;
    if (row.cells.size() > table.columns.size()) {
      throw Error(Fault::kDamaged, format(_("Line %d has more cells than the heading. Put a cell "
                                            "that holds a “%c” in quotation marks."),
                                          row.line, reader.separator));
    }
    row.cells.resize(table.columns.size());
    if (row.cells != table.columns) table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace

std::string comparable(std::string_view cell) {
  std::string text;
  const bool plain =
      std::ranges::all_of(cell, [](char c) { return static_cast<unsigned char>(c) < 128; });
  for (const char c : trimmed(plain ? std::string(cell) : folded(cell))) {
    if (!g_ascii_isspace(c)) text += g_ascii_tolower(c);
    if (g_ascii_isspace(c) && !text.ends_with(' ')) text += ' ';
  }
  return text;
}

std::string table_text(std::string_view bytes, const std::string& encoding) {
  const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  const char* usual = wide ? "UTF-16" : "UTF-8";
  const std::string from = encoding.empty() ? usual : encoding;
  gsize length = 0;
  g_autoptr(GError) error = nullptr;
  g_autofree char* text =
      g_convert(bytes.data(), std::ssize(bytes), "UTF-8", from.c_str(), nullptr, &length, &error);
  if (g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION) != FALSE) {
    throw Error(Fault::kUsage,
                format(_("There is no encoding “%s”. Give one such as windows-1252."),
                       printable(from).c_str()));
  }
  if (text == nullptr || g_utf8_validate_len(text, length, nullptr) == FALSE) {
    throw Error(Fault::kDamaged,
                format(_("It is not text in %s. Name its encoding, as in --encoding windows-1252, "
                         "or save it from the spreadsheet as “CSV UTF-8”."),
                       printable(from).c_str()));
  }
  std::string_view result(text, length);
  if (result.starts_with("\xef\xbb\xbf")) result.remove_prefix(3);
  return std::string(result);
}

std::optional<Table> parse_table(std::string_view text, const std::string& key) {
  const std::string wanted = comparable(key);
  std::array readers = readers_of(text);
  for (int i = 0; i < kMostTitleRows && !wanted.empty(); ++i) {
    for (Reader& reader : readers) {
      const Table::Row row = reader.next();
      if (std::ranges::count(row.cells, wanted, comparable) > 0)
        return rows_below(row.cells, reader);
    }
  }
  return std::nullopt;
}

std::vector<std::string> likely_columns(std::string_view text) {
  std::vector<std::string> fullest;
  std::array readers = readers_of(text);
  for (int i = 0; i < kMostTitleRows; ++i) {
    for (Reader& reader : readers) {
      std::vector<std::string> cells = reader.next().cells;
      std::erase(cells, "");
      if (cells.size() > fullest.size()) fullest = cells;
    }
    // A title may have one comma. Rows further down are about people, and not for a message.
    if (fullest.size() > 2) break;
  }
  return fullest;
}

std::string first_few(const std::vector<std::string>& cells) {
  constexpr size_t kMost = 30;
  const std::string text = joined(std::span(cells).first(std::min(kMost, cells.size())), ", ",
                                  [](const std::string& cell) { return printable(cell); });
  return cells.size() <= kMost
             ? text
             : format(_("%s and %d more"), text.c_str(), static_cast<int>(cells.size() - kMost));
}

}  // namespace facesketch
