// SPDX-License-Identifier: GPL-3.0-or-later
// Telling the people in a picture from the background.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/subject/layout.h"

namespace facesketch {

// 255 on the people whose faces are to be drawn and 0 elsewhere, with soft edges. `sheet` is the
// picture at any size, and the result has that size.
cv::Mat1b person_mask(const cv::Mat3b& sheet, const Layout& layout);

}  // namespace facesketch
