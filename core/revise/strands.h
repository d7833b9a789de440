// SPDX-License-Identifier: GPL-3.0-or-later
// Hairs, as strokes that follow a field.
#pragma once

#include <functional>

#include "core/marks/stroke.h"
#include "core/revise/sheet.h"

namespace facesketch::revise {

// Lengths are in eye distances.
struct Growth {
  float per_area;
  float length;
  float width;
  float opacity;
  float scatter = 0;  // radians, of each hair's direction
  float curl = 0;     // radians along a hair
};

// Both take a point of the face frame. A direction is a unit vector, of either sign.
using Lay = std::function<cv::Point2f(cv::Point2f)>;
using Tint = std::function<cv::Vec3f(cv::Point2f, cv::RNG&)>;

// Roots are scattered by `density`, from 0 to 1 on the sheet. They are the same at every scale.
Strokes grow_strands(const Sheet& sheet, const cv::Mat1f& density, const Growth& growth,
                     const Lay& lay, const Tint& tint);

// Hair that is combed from a parting, round the skull and down.
cv::Point2f combed(cv::Point2f point);

}  // namespace facesketch::revise
