// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/paper.h"

#include <opencv2/imgproc.hpp>

#include "core/synthesis/borders.h"
#include "core/synthesis/filters.h"

namespace facesketch {

cv::Mat1b on_white_paper(const cv::Mat1b& drawing, double unit) {
  constexpr double kCellUnits = 6;
  constexpr int kWidestShading = 21;  // cells: wider than a head of hair
  const cv::Mat1b small =
      resized(drawing, scaled(drawing.size(), std::min(1.0, 1 / (kCellUnits * unit))));

  // Closing removes whatever is darker than its surroundings, and keeps slopes and shadows' edges.
  cv::Mat1b paper;
  cv::morphologyEx(small, paper, cv::MORPH_CLOSE, cv::Mat1b::ones(kWidestShading, kWidestShading));
  // What stays very dark is a broad area of graphite or the table, not a shadow.
  paper = cv::max(paper, std::max(1.0, 0.45 * percentile(small, 0.98)));

  cv::Mat1b white;
  cv::divide(drawing, resized(blurred(paper, 1), drawing.size()), white, 255);
  white.setTo(255, scan_borders(drawing));
  return white;
}

}  // namespace facesketch
