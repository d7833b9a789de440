// SPDX-License-Identifier: GPL-3.0-or-later
// How each place is to be treated. The parts, the options and the user's brushes all write to it.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/study.h"

namespace facesketch {

// On the study's grid.
struct Emphasis {
  cv::Mat1f vignette;   // 1 where the drawing is whole, falling to 0 where it trails off
  cv::Mat1f finish;     // 1 for all the shading, and 0 for lines and folds alone
  cv::Mat1f darkness;   // a factor
  cv::Mat1f erased;     // from 0 to 1
  cv::Mat2f direction;  // that was brushed (see orientation.h); its length is how firmly

  // 1 where cloth is so finished that it is drawn with as much care as skin.
  [[nodiscard]] cv::Mat1f care() const;
};

// The touch-ups are in the source's pixels.
Emphasis emphasis_of(const Study& study, const Hand& hand, const std::vector<TouchUp>& touch_ups);

}  // namespace facesketch
