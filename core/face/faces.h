// SPDX-License-Identifier: GPL-3.0-or-later
// Finding faces in photos and in drawings. Safe to call from several threads at once.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/options.h"

namespace facesketch {

struct Face {
  Eyes eyes;
  std::vector<cv::Point2f> landmarks;  // MediaPipe's 468 mesh points
};

// Every face, left to right, in the picture's coordinates.
std::vector<Face> find_faces(const cv::Mat3b& picture);

// The face whose eyes are furthest apart. Throws Fault::kNoFace if there is none.
Face largest_face(const cv::Mat3b& picture);

}  // namespace facesketch
