// SPDX-License-Identifier: GPL-3.0-or-later
// One look by each of the two face networks: BlazeFace proposes, and the face mesh confirms.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/face/faces.h"

namespace facesketch {

// A square part of a picture. It may reach past the picture's edge.
struct Square {
  cv::Point2f centre;
  double side = 0;
  double turn = 0;  // radians clockwise
};

// Logits are above 0 where the network believes in the face.
struct Proposal {
  Square box;  // from brows to chin, turned as the eyes are
  float logit = 0;
};

struct Fit {
  Face face;
  Square box;  // around the landmarks
  float logit = 0;
};

// Faces that fill from about a twentieth to two thirds of the window and lean by less than 45
// degrees in it, likeliest first. Doubtful ones are included.
std::vector<Proposal> propose_faces(const cv::Mat3b& picture, const Square& window);

Fit fit_mesh(const cv::Mat3b& picture, const Square& box);

// Otherwise each is loaded when it is first used.
void load_face_networks();

// Whether two boxes are around the same face.
bool coincide(const Square& a, const Square& b);

}  // namespace facesketch
