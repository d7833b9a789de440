// SPDX-License-Identifier: GPL-3.0-or-later
// The one pass over a whole gallery.
#pragma once

#include "core/base/stored_array.h"
#include "core/search/matchers/matcher.h"

namespace facesketch {

// The numbers of the `count` descriptors nearest to `probe`, the nearest first. Distances are whole
// numbers and a tie goes to the lower number, so the result is the same on any machine.
std::vector<int> nearest(const Descriptor& probe, std::span<const StoredRow> descriptors,
                         int count);

}  // namespace facesketch
