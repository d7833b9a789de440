// SPDX-License-Identifier: GPL-3.0-or-later
// The black borders that scanners and straightening leave around a picture.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// 255 on black that runs along a side of the picture and ends in a straight line, and on the two
// pixels inside that line. Black hair and clothes have no such edge.
cv::Mat1b scan_borders(const cv::Mat1b& grey);

}  // namespace facesketch
