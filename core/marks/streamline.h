// SPDX-License-Identifier: GPL-3.0-or-later
// Following a field of orientations from seeds that depend only on the place.
#pragma once

#include <functional>

#include "core/marks/emphasis.h"

namespace facesketch {

// Calls `visit` for each point of a jittered lattice that may lie in `box`. Its cells are given in
// pixels, along the way of `angle` and across it.
void for_seeds(const cv::Rect& box, cv::Size2f cell, float angle, int purpose,
               const std::function<void(cv::Point2f seed, cv::RNG& random)>& visit);

// The box on the sheet around the cells where a grid's value is above `least`.
cv::Rect box_where(const Study& study, const cv::Mat1f& grid, float least);

// The way that hair, or what was brushed, runs at each cell.
cv::Mat2f combing_of(const Study& study, const Emphasis& emphasis);

struct Course {
  float step;       // pixels
  int steps;        // each side of the seed
  float obedience;  // the share of each turn of the field that it follows
  float skew = 0;   // radians from the field
  float bow = 0;    // likewise, more at each step
};

// It never stops or forks, so a small change of the field makes only a small change of the line.
Path streamline(const Study& study, const cv::Mat2f& field, cv::Point2f seed, const Course& course);

// Locks of hair as broad strokes, whose opacity is a chance from 0 to 1.
Strokes locks_of(const Study& study, const Emphasis& emphasis);

}  // namespace facesketch
