// SPDX-License-Identifier: GPL-3.0-or-later
// Ordering strokes so that a plotter's pen travels little while it is lifted.
#pragma once

#include "core/marks/stroke.h"

namespace facesketch {

// Each is the one with an end nearest to where the last one ended, and is reversed if need be.
Strokes in_plotting_order(Strokes strokes, cv::Size sheet);

}  // namespace facesketch
