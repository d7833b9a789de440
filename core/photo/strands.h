// SPDX-License-Identifier: GPL-3.0-or-later
// Hair with strands and sheen, where a drawing has pencil strokes.
#pragma once

#include "core/subject/scene.h"

namespace facesketch {

// The logarithm of the hair's lightness less its mean, on the scene's fine sheet, where `hair` is
// above zero.
cv::Mat1f strands_of(const Scene& scene, const cv::Mat1f& hair);

}  // namespace facesketch
