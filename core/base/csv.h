// SPDX-License-Identifier: GPL-3.0-or-later
// Tables as spreadsheets save them.
#pragma once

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

// The heading is the first row that has a cell named `key`, with cells parted by commas,
// semicolons, tabs or bars. The text is UTF-8, or UTF-16 with its mark. Throws Fault::kDamaged.
Table parse_table(std::string_view bytes, const std::string& key);

// A cell without letter case, and with single spaces between its words.
std::string comparable(std::string_view cell);

}  // namespace facesketch
