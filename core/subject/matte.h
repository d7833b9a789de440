// SPDX-License-Identifier: GPL-3.0-or-later
// Telling the people in a picture from the background.
#pragma once

#include "core/subject/layout.h"

namespace facesketch {

// 255 on everyone in the picture and 0 elsewhere, with soft edges; empty if it shows nobody.
// `sheet` is the upright picture at any size, and the result has that size.
cv::Mat1b find_matte(const cv::Mat3b& sheet, const Layout& layout);

}  // namespace facesketch
