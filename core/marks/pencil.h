// SPDX-License-Identifier: GPL-3.0-or-later
// Turning a soft estimate into pencil marks at the output's own resolution.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "core/image/block.h"
#include "core/marks/linework.h"
#include "core/model/model.h"

namespace facesketch {

class Pencil {
 public:
  // `unit` is in pixels of the output; `line_weight` is the user's, with 1 for the style's own.
  Pencil(const StrokeStyle& style, double unit, double line_weight);

  // `shading`, which covers the block in grey levels, as hatching and lines.
  [[nodiscard]] cv::Mat1f draw(const Block& block, const cv::Mat1f& shading,
                               const Linework& lines) const;

 private:
  static constexpr int kHeadings = 16;

  [[nodiscard]] float strokes_at(cv::Point2f at, int heading, float combed) const;

  float broad_share_;
  // 0 at the size of the frame, where the estimate already has the lines and faint strokes are too
  // fine to show, and 1 from a little over that.
  float enlargement_;
  float line_darkness_;
  float sharpness_;  // 0 at the size of the frame, 1 at print size
  float tooth_scale_;
  std::array<float, 256> ink_{};  // by the strength of a line
  cv::Mat1b deposits_;            // the graphite left, by that wanted and the height of the texture
  // Texels per pixel along and across the strokes: for each heading, and for plain shading.
  std::array<cv::Point2f, kHeadings> combs_;
  cv::Point2f hatch_;
};

}  // namespace facesketch
