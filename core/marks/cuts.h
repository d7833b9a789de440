// SPDX-License-Identifier: GPL-3.0-or-later
// Where a figure is cut off in a straight line: by the photo, the page, a desk or a collage.
#pragma once

#include "core/marks/study.h"

namespace facesketch {

// 255 on those cells of the study's grid.
cv::Mat1b find_cuts(const Study& study);

}  // namespace facesketch
