// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/csv.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

std::string as_utf8(std::string_view bytes) {
  const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  gsize read = 0;
  gsize length = 0;
  g_autofree char* text = g_convert(bytes.data(), std::ssize(bytes), "UTF-8",
                                    wide ? "UTF-16" : "UTF-8", &read, &length, nullptr);
  if (text == nullptr || g_utf8_validate_len(text, length, nullptr) == FALSE) {
    throw Error(Fault::kDamaged,
                _("It is not text in UTF-8. Save it from the spreadsheet as “CSV UTF-8”."));
  }
  std::string_view result(text, length);
  if (result.starts_with("\xef\xbb\xbf")) result.remove_prefix(3);
  return std::string(result);
}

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

Table parse_table(std::string_view bytes, const std::string& key) {
  constexpr int kMostTitleRows = 50;
  const std::string text = as_utf8(bytes);
  std::array readers = {Reader{text, ','}, Reader{text, ';'}, Reader{text, '\t'},
                        Reader{text, '|'}};
  for (int i = 0; i < kMostTitleRows; ++i) {
    for (Reader& reader : readers) {
      const Table::Row row = reader.next();
      if (std::ranges::count(row.cells, key, comparable) > 0) return rows_below(row.cells, reader);
    }
  }
  throw Error(
      Fault::kDamaged,
      format(_("It has no column named “%s”. Its first line is “%s”."), key.c_str(),
             printable(text.substr(0, std::min<size_t>(200, text.find_first_of("\r\n")))).c_str()));
}

}  // namespace facesketch
