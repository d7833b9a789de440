// SPDX-License-Identifier: GPL-3.0-or-later
// Finding faces in photos and in drawings. Safe to call from several threads at once.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/error.h"
#include "core/face/eyes.h"
#include "core/image/turning.h"

namespace facesketch {

inline constexpr int kLandmarks = 468;

// Raise it whenever find_faces would give other faces: indexes then look at every photo again.
inline constexpr int kFaceFinderRevision = 2;

struct Face {
  Eyes eyes;
  std::vector<cv::Point2f> landmarks;  // MediaPipe's mesh points
  bool operator==(const Face&) const = default;
};

// Each left to right, in the picture's coordinates.
struct Heads {
  std::vector<Face> faces;
  std::vector<Face> profiles{};  // with one eye in view
  bool operator==(const Heads&) const = default;
};

// A picture that lies on its side or upside down gives the upright picture's heads, turned.
Heads find_heads(const cv::Mat3b& picture);

inline std::vector<Face> find_faces(const cv::Mat3b& picture) { return find_heads(picture).faces; }

// 1 for a face that is seen from the front or nearly, falling to 0 as it turns to the side.
float frontality(const Face& face);

// The place, size and tilt of a head, as the eyes that it would have if it faced the camera.
Eyes head_of(const Face& face);

// The turn that sets these faces upright, each counting by its size.
Turn turn_to_upright(const std::vector<Face>& faces, cv::Size picture);

std::vector<Face> transformed(const cv::Matx23d& to_from, std::vector<Face> faces);

void sort_left_to_right(std::vector<Face>& faces);

Error no_face_found();

// The face whose eyes are furthest apart. Throws Fault::kNoFace if there is none.
Face largest_face(const cv::Mat3b& picture);

// The face that has these eyes, in either order. It has no landmarks if the networks see no such
// face there.
Face face_at(const cv::Mat3b& picture, const Eyes& eyes);

}  // namespace facesketch
