// SPDX-License-Identifier: GPL-3.0-or-later
// Telling one person of a group from the next.
#pragma once

#include "core/subject/layout.h"

namespace facesketch {

// The matte less the people whom the layout's cast leaves out. Both pictures have one size.
cv::Mat1b cast_only(const cv::Mat1b& matte, const cv::Mat3b& sheet, const Layout& layout);

}  // namespace facesketch
