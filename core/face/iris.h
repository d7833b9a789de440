// SPDX-License-Identifier: GPL-3.0-or-later
// MediaPipe's iris network, which places the lids better than the mesh does, and the iris too.
#pragma once

#include <array>
#include "core/face/faces.h"

namespace facesketch {

struct Iris {
  cv::Point2f centre;
  float radius = 0;
};

// Moves the landmarks of the lids, and returns the viewer's left iris and the right one.
std::array<Iris, 2> refine_eyes(const cv::Mat3b& picture, Face& face);

// Otherwise that is done at its first use.
void load_iris_network();

}  // namespace facesketch
