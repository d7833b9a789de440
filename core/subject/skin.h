// SPDX-License-Identifier: GPL-3.0-or-later
// Measuring cheeks, and taking out of a picture what is no stronger than their texture.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/subject/layout.h"

namespace facesketch {

// The middle grey level of a face's cheeks.
int cheek_level(const cv::Mat1b& grey, const Eyes& eyes);

// The picture less whatever is no stronger than the texture of its cheeks: pores and camera noise,
// which would be drawn as specks, or a drawing's hatching.
cv::Mat1b without_pores(const cv::Mat1b& tone, const Layout& layout);

// The photo less the grain and scratches of an old print, as far as `wear` is 1.
cv::Mat1b without_wear(const cv::Mat1b& tone, const cv::Mat1f& wear, double unit);

}  // namespace facesketch
