// SPDX-License-Identifier: GPL-3.0-or-later
// Undoing what printing, scanning and lamps do to a drawing.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

// A copy at that size.
cv::Mat3b zoomed(const cv::Mat3b& picture, cv::Size size);

// Blurred just enough to hide a printer's dots, if it has any.
cv::Mat3b descreened(const cv::Mat3b& picture);

// `eye_pixels` is the distance between the eyes, which tells marks from shadows by their size.
void light_evenly(cv::Mat3b& picture, double eye_pixels);

}  // namespace facesketch
