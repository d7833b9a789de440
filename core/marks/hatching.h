// SPDX-License-Identifier: GPL-3.0-or-later
// Laying down tone as strokes that run side by side.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/study.h"

namespace facesketch {

// Strokes that give the pass's band of `density`. They follow hair and folds, curve over skin, and
// elsewhere lean as the hand does. `number` tells one pass's chances from another's.
Strokes hatch(const Study& study, const Hand& hand, const Pass& pass, int number,
              const cv::Mat1f& density);

}  // namespace facesketch
