// SPDX-License-Identifier: GPL-3.0-or-later
// A smooth field through given values at scattered points.
#pragma once

#include "core/revise/shape.h"
#include "core/revise/sheet.h"

namespace facesketch::revise {

// Hardy's multiquadrics (1971) with a constant term. Unlike a thin plate they hardly overshoot, so
// a point that moves among others that stay disturbs nothing beyond them.
cv::Mat2f spline_through(const Shape& points, const Shape& values, const Sheet& sheet);

// What `values` on this sheet look like once the points `from` have moved `to`.
cv::Mat bent(const cv::Mat& values, const Sheet& values_sheet, const Shape& from, const Shape& to,
             const Sheet& sheet);

}  // namespace facesketch::revise
