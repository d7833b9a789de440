// SPDX-License-Identifier: GPL-3.0-or-later
// What each part of a drawn head is. Paper has no colour to tell skin from cloth, so place counts
// for more than in a photo.
#pragma once

#include "core/subject/scene.h"

namespace facesketch {

// The scene's regions, corrected for each face.
cv::Mat1b drawn_regions(const Scene& scene);

}  // namespace facesketch
