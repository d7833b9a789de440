// SPDX-License-Identifier: GPL-3.0-or-later
// The candidates of searches as text. In every format, a file's name stays a name.
#pragma once

#include <string>
#include <vector>

#include "core/search/search.h"

namespace facesketch::cli {

enum class ListFormat { kTable, kCsv, kJson };

std::string listing(const std::vector<Search>& searches, ListFormat list_format, bool with_people);

}  // namespace facesketch::cli
