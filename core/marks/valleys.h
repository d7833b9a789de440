// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the dark lines of a picture as paths. An edge counts too, on its dark side.
#pragma once

#include <vector>

#include "core/marks/study.h"

namespace facesketch {

struct Valley {
  Path path;
  std::vector<float> depth;  // at each point; 0.03 is a plain line
};

// The deepest first.
std::vector<Valley> find_valleys(const Study& study);

}  // namespace facesketch
