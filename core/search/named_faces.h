// SPDX-License-Identifier: GPL-3.0-or-later
// The photos that --more-like and --reject name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/search/index_file.h"

namespace facesketch {

struct NamedFace {
  size_t picture = 0;  // its place in the gallery
  int face = 0;        // counted from 1; 0 if the name does not say
};

// `names` are parted by semicolons. Each is a path, or the end of just one, and may end in "#2" for
// a face. `gallery` is sorted by path. Throws Fault::kUsage.
std::vector<NamedFace> faces_named(const std::string& names,
                                   std::span<const IndexEntry* const> gallery);

}  // namespace facesketch
