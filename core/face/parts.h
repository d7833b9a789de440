// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of a face, as outlines through its landmarks.
#pragma once

#include <array>
#include <vector>

#include "core/face/faces.h"

namespace facesketch {

using Outline = std::vector<cv::Point2f>;

// The lids and the lips run from the viewer's left to the right, and share their ends.
struct EyeParts {
  Outline upper_lid;
  Outline lower_lid;
  Outline brow;  // closed
  cv::Point2f iris;
  float iris_radius = 0;
  // From 0 to 1: how plainly a dark iris shows against the white. Behind sunglasses it does not.
  float clarity = 0;
};

struct FaceParts {
  Eyes eyes;
  float frontality = 1;
  std::array<EyeParts, 2> sides;  // the viewer's left first
  Outline oval;                   // closed, around all that is seen of the face
  Outline jaw;                    // from ear to ear; on a turned head it runs on behind the face
  Outline nose_base;              // from wing to wing
  std::array<Outline, 2> nose_wings;  // each from the top down
  Outline lips;                       // closed
  Outline mouth_top;                  // of the gap between the lips
  Outline mouth_bottom;
};

// `face` has landmarks, in the coordinates of `picture`, which is grey or RGB.
FaceParts parts_of(Face face, const cv::Mat& picture);

// How far the lips are apart at their middle, in pixels.
double mouth_gap(const FaceParts& face);
bool is_mouth_open(const FaceParts& face);

FaceParts transformed(const cv::Matx23d& to_from, FaceParts face);

// The closed outline between two lines that share their ends.
Outline enclosed(const Outline& top, const Outline& bottom);

void fill(cv::Mat sheet, const Outline& outline, const cv::Scalar& value);

}  // namespace facesketch
