// SPDX-License-Identifier: GPL-3.0-or-later
// Planning a drawing: strokes as paths, over tone that is rubbed in.
#pragma once

#include "core/estimate/estimate.h"
#include "core/marks/hand.h"
#include "core/marks/study.h"

namespace facesketch {

// It does not depend on the size at which it is painted.
struct Drawing {
  Hand hand;
  cv::Size sheet;
  float point;  // pixels of the sheet
  // The paper that rubbed-in tone or washes leave bare, from 0 to 255: without their fine part,
  // and with it. These three may have any size.
  cv::Mat1b soft{};
  cv::Mat1b detailed{};
  cv::Mat3b colours{};  // of that tone, if the medium has local colour
  Strokes hatching{};
  Strokes contours{};
  // In place of hatching: the picture as copied marks make it, grey or RGB, on a sheet of any size.
  std::vector<cv::Mat1b> copied{};

  [[nodiscard]] cv::Matx23d to_page(const Turn& turn) const {
    return chained(turn.back().transform(), resizing(sheet, turn.turned_size()));
  }
  [[nodiscard]] int channels() const { return hand.is_grey() && copied.size() <= 1 ? 1 : 3; }
};

// The touch-ups are in the source's pixels.
Drawing plan_drawing(const Scene& scene, const Study& study, const Estimate& estimate,
                     const Hand& hand, const std::vector<TouchUp>& touch_ups = {});

}  // namespace facesketch
