// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/borders.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/opencv.h"

namespace facesketch {
namespace {

constexpr int kBlack = 32;
constexpr int kFringe = 2;
constexpr float kSteepestSlope = 0.3F;
constexpr float kStraightness = 1.5F;  // pixels

// Marks the border along the top of `grey`, if it has one.
void mark_top(const cv::Mat1b& grey, cv::Mat1b& borders) {
  std::vector<cv::Point2f> ends;
  for (int x = 0; x < grey.cols; ++x) {
    int depth = 0;
    while (depth <= grey.rows / 4 && grey(depth, x) <= kBlack) ++depth;
    if (depth > 0 && depth <= grey.rows / 4) ends.emplace_back(cv::Point(x, depth));
  }
  if (std::ssize(ends) < std::max(2, grey.cols / 8)) return;
  cv::Vec4f line;
  cv::fitLine(ends, line, cv::DIST_L1, 0, 0.01, 0.01);
  if (std::abs(line[1]) > kSteepestSlope * std::abs(line[0])) return;
  const auto depth_at = [&](float x) { return line[3] + (x - line[2]) * line[1] / line[0]; };

  int covered = 0;
  for (int x = 0; x < grey.cols; ++x) covered += depth_at(static_cast<float>(x)) >= 1 ? 1 : 0;
  const auto on_line = std::ranges::count_if(
      ends, [&](cv::Point2f end) { return std::abs(end.y - depth_at(end.x)) <= kStraightness; });
  if (5 * on_line < 3 * std::max<std::ptrdiff_t>(covered, std::ssize(ends))) return;
  for (int x = 0; x < grey.cols; ++x) {
    const int depth = cvRound(depth_at(static_cast<float>(x))) + kFringe;
    borders.col(x).rowRange(0, std::clamp(depth, 0, grey.rows)) = 255;
  }
}

}  // namespace

cv::Mat1b scan_borders(const cv::Mat1b& grey) {
  cv::Mat1b turned = grey;
  cv::Mat1b borders = cv::Mat1b::zeros(grey.size());
  const auto turn = [](const cv::Mat1b& picture) {
    cv::Mat1b result;
    cv::rotate(picture, result, cv::ROTATE_90_CLOCKWISE);
    return result;
  };
  for (int side = 0; side < 4; ++side) {
    mark_top(turned, borders);
    turned = turn(turned);
    borders = turn(borders);
  }
  return borders;
}

}  // namespace facesketch
