// SPDX-License-Identifier: GPL-3.0-or-later
// Laying down tone as bundles of strokes that run side by side.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// On the study's grid: the share of each place that is hatched in each manner, in every pass.
struct Grounds {
  cv::Mat1f skin;
  cv::Mat1f cloth;
  cv::Mat1f fine_cloth;
  cv::Mat1f brushed;
  cv::Mat1f hair;
  cv::Mat1f short_hair;
  cv::Mat1f curls;
  cv::Mat2f combing;                // the way that hair and what was brushed run
  std::array<cv::Mat1f, 2> slopes;  // of the skin
};

Grounds grounds_of(const Study& study, const Emphasis& emphasis, Technique technique);

// Strokes that give the pass's band of `density`, in the manner of each part: curved over skin,
// combed or curled in hair, and loose on cloth. `number` tells one pass's chances from another's.
// Where the strokes lie depends on the place and the flow alone, and the density only says how hard
// they press. So a change in one place, or a faint change everywhere, moves no others.
Strokes hatch(const Study& study, const Emphasis& emphasis, const Grounds& grounds,
              const Hand& hand, const Pass& pass, int number, const cv::Mat1f& density);

}  // namespace facesketch
