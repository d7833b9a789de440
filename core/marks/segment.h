// SPDX-License-Identifier: GPL-3.0-or-later
// The painter's inner loop, compiled for several instruction sets and chosen at run time.
#pragma once

#include <array>
#include <opencv2/core/types.hpp>

namespace facesketch {

// Rows of a canvas are a multiple of this long, and start at such a multiple in the whole picture.
inline constexpr int kPaintLanes = 16;

// A piece of a stroke, in pixels of the whole picture. It ends at the lines across its two
// tangents, so consecutive pieces neither overlap nor leave a gap.
struct Segment {
  std::array<cv::Point2f, 2> ends;
  std::array<cv::Point2f, 2> tangents;
  std::array<float, 2> widths;
  std::array<float, 2> opacities;
  float edge;  // the width over which a side fades; at least a pixel
  std::array<float, 3> colour;
};

// Planes of `area`, each row by row: the alpha, and then any premultiplied colours.
struct Canvas {
  cv::Rect area;
  float* planes;
  int colours;  // 0 or 3
};

// Lays the segment over the pixels of `box`, which lies in the canvas.
void paint_segment(const Segment& segment, const cv::Rect& box, const Canvas& canvas);

}  // namespace facesketch
