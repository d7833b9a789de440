// SPDX-License-Identifier: GPL-3.0-or-later
// Which row of a table is about which photo.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/csv.h"

namespace facesketch {

// For each absolute path, the row whose cell in `column` names the longest ending of it, with or
// without the extension; null if none does. Throws Fault::kDamaged if that is not one row to one
// photo.
std::vector<const Table::Row*> rows_of_photos(const Table& table, size_t column,
                                              const std::vector<std::string_view>& photos);

}  // namespace facesketch
