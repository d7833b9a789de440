// SPDX-License-Identifier: GPL-3.0-or-later
// Painting strokes at any size.
#pragma once

#include <array>
#include <vector>

#include "core/marks/stroke.h"

namespace facesketch {

struct Paint {
  cv::Mat1f alpha;                    // empty if no stroke touches the part
  std::array<cv::Mat1f, 3> colour{};  // premultiplied, from 0 to 255; only if it was asked for
};

// A pixel depends only on its place in the whole, so parts join without a seam. Any threads may
// paint at once. The strokes must outlive it.
class Painter {
 public:
  Painter(const Strokes& strokes, cv::Size sheet, cv::Size whole);

  [[nodiscard]] Paint paint(const cv::Rect& part, bool with_colour) const;

 private:
  // In the order in which they are painted.
  [[nodiscard]] std::vector<int> strokes_in(const cv::Rect& part) const;

  const Strokes& strokes_;
  cv::Point2f scale_;
  std::vector<cv::Rect> bounds_;         // of each stroke, in the whole
  std::vector<std::vector<int>> bands_;  // for each band of rows, the strokes that reach into it
};

// The alpha of the strokes, with their sheet at that size.
cv::Mat1f cover_of(const Strokes& strokes, cv::Size sheet, cv::Size size);
inline cv::Mat1f cover_of(const Strokes& strokes, cv::Size sheet) {
  return cover_of(strokes, sheet, sheet);
}

}  // namespace facesketch
