// SPDX-License-Identifier: GPL-3.0-or-later
// Whole faces for a witness to choose from, who recognises better than they describe.
#pragma once

#include <cstdint>

#include "core/revise/revision.h"

namespace facesketch::revise {

// Revisions around `centre` whose scales vary together as those of faces do, by `spread` standard
// deviations. They come in opposite pairs, so that no choice is favoured. The expression stays.
std::vector<Revision> variations_of(const Revision& centre, int count, double spread,
                                    std::uint64_t seed);

// It narrows as the witness closes in.
double spread_after(int choices);

}  // namespace facesketch::revise
