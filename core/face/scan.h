// SPDX-License-Identifier: GPL-3.0-or-later
// Looking through a picture for faces, from the whole of it down to small windows.
#pragma once

#include <vector>

#include "core/face/detector.h"

namespace facesketch {

// What the two networks make of one place.
struct Detection {
  Proposal proposal;
  Fit fit;

  [[nodiscard]] bool is_profile() const;
};

// With the mesh, clear faces score 15 to 35, faces upside down or in bare outline up to 10, and
// other things below 1.
inline constexpr float kLeastMeshLogit = 4;
inline constexpr float kSureMeshLogit = 12;

// Faces of any tilt that are large enough to be seen in the whole picture at once.
std::vector<Detection> scan_whole(const cv::Mat3b& picture);

// Adds smaller upright ones: down to an eighth of the largest, or of a two-hundredth of the picture
// if there is none.
void scan_closer(const cv::Mat3b& picture, std::vector<Detection>& found);

}  // namespace facesketch
