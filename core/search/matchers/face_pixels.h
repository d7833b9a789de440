// SPDX-License-Identifier: GPL-3.0-or-later
// What the papers' matchers compare: the grey pixels of a face, with the hair masked off.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/estimate/synthesiser.h"

namespace facesketch {

// How many pixels the mask leaves.
int face_pixel_count();

// The pixels of an oval from the forehead to the chin, as one row.
cv::Mat1b face_pixels(const cv::Mat3b& sketch, const Eyes& eyes);

// The same, of the pseudo-sketch of a photo. The training pair `leave_out` lends no patch.
cv::Mat1b pseudo_sketch_pixels(const Synthesiser& synthesiser, const cv::Mat3b& photo,
                               const Eyes& eyes, int leave_out = -1);

// Each row less its mean and of unit length, so that paper and pencil do not count.
cv::Mat1f standardised(const cv::Mat& rows);

}  // namespace facesketch
