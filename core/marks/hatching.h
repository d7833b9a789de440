// SPDX-License-Identifier: GPL-3.0-or-later
// Laying down tone as bundles of strokes that run side by side.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// Strokes that give the pass's band of `density`, in the manner of each part: curved over skin,
// combed or curled in hair, and loose on cloth. `number` tells one pass's chances from another's.
// Where the strokes lie depends on the place and the flow alone, and the density only says how hard
// they press. So a change in one place, or a faint change everywhere, moves no others.
Strokes hatch(const Study& study, const Emphasis& emphasis, const Hand& hand, const Pass& pass,
              int number, const cv::Mat1f& density);

}  // namespace facesketch
