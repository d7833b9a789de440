// SPDX-License-Identifier: GPL-3.0-or-later
// Planning a drawing whose shading is made of a specimen's marks.
#pragma once

#include "core/marks/drawing.h"
#include "core/specimen/library.h"

namespace facesketch {

struct Copying {
  double freedom;
  bool own_pigment;  // and not one that the user chose
};

Drawing plan_copied_drawing(const Scene& scene, const Study& study, const Estimate& estimate,
                            Hand hand, const std::vector<TouchUp>& touch_ups,
                            const MarkLibrary& library, const Copying& copying);

}  // namespace facesketch
