// SPDX-License-Identifier: GPL-3.0-or-later
// Refusing pictures and eye points with which there can be no face. Both throw Fault::kUnsuited.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/eyes.h"

namespace facesketch {

void check_placed_eyes(const Eyes& eyes, cv::Size picture);
void check_could_show_a_face(const cv::Mat3b& picture);

}  // namespace facesketch
