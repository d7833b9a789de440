// SPDX-License-Identifier: GPL-3.0-or-later
// A photo-like head with the shapes of a drawing and the colours of a witness's description.
#pragma once

#include "core/photo/photo_options.h"
#include "core/subject/scene.h"

namespace facesketch {

// On the scene's fine sheet. `estimate` is the model's grey photo on that sheet.
cv::Mat3b likeness_of(const Scene& scene, const cv::Mat1f& estimate, const PhotoOptions& options);

}  // namespace facesketch
