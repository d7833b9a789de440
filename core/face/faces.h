// SPDX-License-Identifier: GPL-3.0-or-later
// Finding faces in photos and in drawings. Safe to call from several threads at once.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/error.h"
#include "core/face/eyes.h"

namespace facesketch {

inline constexpr int kLandmarks = 468;

// Raise it whenever find_faces would give other faces: indexes then look at every photo again.
inline constexpr int kFaceFinderRevision = 1;

struct Face {
  Eyes eyes;
  std::vector<cv::Point2f> landmarks;  // MediaPipe's mesh points
  bool operator==(const Face&) const = default;
};

// Every face, left to right, in the picture's coordinates. Profiles are left out.
std::vector<Face> find_faces(const cv::Mat3b& picture);

Error no_face_found();

// The face whose eyes are furthest apart. Throws Fault::kNoFace if there is none.
Face largest_face(const cv::Mat3b& picture);

// The face that has these eyes. It has no landmarks if the networks see no such face there.
Face face_at(const cv::Mat3b& picture, const Eyes& eyes);

}  // namespace facesketch
