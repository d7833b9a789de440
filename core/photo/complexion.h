// SPDX-License-Identifier: GPL-3.0-or-later
// Skin and features, lent by the average faces and bent to a drawing's shapes.
#pragma once

#include "core/photo/photo_options.h"
#include "core/subject/scene.h"

namespace facesketch {

struct Complexion {
  cv::Mat1f light;   // the logarithm of the ratio to the cheeks
  cv::Mat3f tint;    // what each channel's has beyond that
  cv::Mat1f weight;  // 1 on the faces, falling to 0 at their edges
};

// On the scene's fine sheet.
Complexion complexion_of(const Scene& scene, const PhotoOptions& options, const cv::Vec3b& skin);

}  // namespace facesketch
