// SPDX-License-Identifier: GPL-3.0-or-later
// Everybody in a drawing, made by the photo network and put before a plain backdrop.
#pragma once

#include "core/photo/photo_options.h"
#include "core/subject/scene.h"

namespace facesketch {

// On the scene's fine sheet.
struct Composite {
  cv::Mat3b photo;
  cv::Mat1b matte;
  cv::Mat3b parts;  // red is skin, green cloth and blue hair
};

// `detail` is how much of the drawing's own shading the faces keep.
Composite composite_of(const Scene& scene, double detail, const PhotoOptions& options);

}  // namespace facesketch
