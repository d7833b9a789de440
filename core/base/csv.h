// SPDX-License-Identifier: GPL-3.0-or-later
// Tables as spreadsheets save them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace facesketch {

struct Table {
  struct Row {
    int line;
    std::vector<std::string> cells;  // trimmed; as many as there are columns
  };
  std::vector<std::string> columns;
  std::vector<Row> rows;  // less the empty ones
};

// As UTF-8. Without an `encoding`, the bytes are UTF-8, or UTF-16 with its mark. Throws an Error.
std::string table_text(std::string_view bytes, const std::string& encoding = {});

// The heading is the first row that has a cell named `key`, with cells parted by commas,
// semicolons, tabs or bars. None if there is no such row. Throws Fault::kDamaged.
std::optional<Table> parse_table(std::string_view text, const std::string& key);

// The fullest row near the top, to offer where the key is not known.
std::vector<std::string> likely_columns(std::string_view text);

// For a message: the first cells or names, between commas, and how many more there are.
std::string first_few(const std::vector<std::string>& cells);

// A cell without letter case, and with single spaces between its words.
std::string comparable(std::string_view cell);

}  // namespace facesketch
