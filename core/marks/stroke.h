// SPDX-License-Identifier: GPL-3.0-or-later
// A mark as a path, which can be painted at any size.
#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "core/image/filters.h"

namespace facesketch {

struct StrokePoint {
  cv::Point2f at;  // in pixels of the sheet that the drawing is planned on
  float width = 0;
  float opacity = 0;
};

struct Stroke {
  Stroke() = default;
  Stroke(std::vector<StrokePoint> points, cv::Vec3b colour, float softness = 0)
      : points(std::move(points)), colour(colour), softness(softness) {}
  // OpenCV does not promise that a colour moves without throwing, so a list of strokes would copy
  // them all each time it grows.
  Stroke(Stroke&&) noexcept = default;
  Stroke& operator=(Stroke&&) noexcept = default;
  Stroke(const Stroke&) = default;
  Stroke& operator=(const Stroke&) = default;
  ~Stroke() = default;

  std::vector<StrokePoint> points;  // one alone is a round dot
  cv::Vec3b colour;
  float softness = 0;  // of its edges, as a share of the width
};

using Strokes = std::vector<Stroke>;
using Path = std::vector<cv::Point2f>;

// How hard the hand presses at `t` of the way along a stroke: it lands quickly and lifts slowly.
inline float taper(float t) { return smoothstep(-0.04F, 0.14F, t) * smoothstep(1.06F, 0.68F, t); }

// Numbers that depend only on where a stroke starts, so a change elsewhere leaves it as it is.
cv::RNG random_at(cv::Point place, int purpose);

inline cv::Point2f turned_right(cv::Point2f vector) { return {-vector.y, vector.x}; }

// Bilinear; beyond the edges, the edge repeats.
template <typename Value>
inline Value sample(const cv::Mat_<Value>& sheet, cv::Point2f at) {
  const float x = std::clamp(at.x, 0.F, static_cast<float>(sheet.cols - 1));
  const float y = std::clamp(at.y, 0.F, static_cast<float>(sheet.rows - 1));
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const int right = std::min(left + 1, sheet.cols - 1);
  const Value* above = sheet[top];
  const Value* below = sheet[std::min(top + 1, sheet.rows - 1)];
  const float across = x - static_cast<float>(left);
  const Value upper = above[left] + (above[right] - above[left]) * across;
  const Value lower = below[left] + (below[right] - below[left]) * across;
  return upper + (lower - upper) * (y - static_cast<float>(top));
}

template <typename Value>
Value nearest(const cv::Mat_<Value>& sheet, cv::Point2f at) {
  return sheet(std::clamp(cvRound(at.y), 0, sheet.rows - 1),
               std::clamp(cvRound(at.x), 0, sheet.cols - 1));
}

// Evens out a sequence, keeping its ends.
template <typename Value>
void smooth(std::vector<Value>& values, int rounds) {
  for (; rounds > 0 && values.size() > 2; --rounds) {
    Value before = values.front();
    for (size_t i = 1; i + 1 < values.size(); ++i) {
      before = std::exchange(values[i], (before + values[i + 1]) * 0.25F + values[i] * 0.5F);
    }
  }
}

// The same line with points about `step` apart.
Path resampled(const Path& path, float step);

// The unit tangent at a point of a path.
cv::Point2f tangent_of(const Path& path, size_t i);

inline float length_of(cv::Point2f vector) { return std::sqrt(vector.dot(vector)); }

inline cv::Point2f at_angle(float radians) { return {std::cos(radians), std::sin(radians)}; }

// From 0 at the first of `count` things to 1 at the last.
inline float share_along(size_t i, size_t count) {
  return static_cast<float>(i) / static_cast<float>(std::max<size_t>(count, 2) - 1);
}

// The runs of at least `fewest` consecutive numbers below `count` for which `holds` is true.
template <typename Holds>
std::vector<cv::Range> runs_where(size_t count, int fewest, const Holds& holds) {
  std::vector<cv::Range> runs;
  for (int first = 0, end = 0; first < static_cast<int>(count); first = end + 1) {
    for (end = first; end < static_cast<int>(count) && holds(end);) ++end;
    if (end - first >= fewest) runs.emplace_back(first, end);
  }
  return runs;
}

void append(Strokes more, Strokes& strokes);

// The smoothed borders of a mask, with points `step` apart. Each ends where it starts, and has the
// mask on its left.
std::vector<Path> borders_of(const cv::Mat1b& mask, float step, int smoothing);

}  // namespace facesketch
