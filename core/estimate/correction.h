// SPDX-License-Identifier: GPL-3.0-or-later
// A learned correction to the estimate of a sketch, in the frame.
#pragma once

#include <vector>

#include "core/face/frame.h"
#include "core/subject/scene.h"

namespace facesketch {

// What the network sees: the estimate, the photo, its mask and the place on the face.
std::vector<cv::Mat1f> correction_inputs(const cv::Mat1f& estimate, const MaskedTone& face,
                                         const Frame& frame);

// In grey levels, to be added to the estimate.
cv::Mat1f correction(const cv::Mat1f& weights, const cv::Mat1f& estimate, const MaskedTone& face,
                     const Frame& frame);

}  // namespace facesketch
