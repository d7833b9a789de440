// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/warp.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"

namespace facesketch {

namespace {

// The pixels of `source` that the result is made from, at least one. The corner lies on a multiple
// of `step`, so that neighbouring results are reduced on the same grid.
cv::Rect part_needed(cv::Size source, const cv::Matx23d& result_from_source, cv::Size size,
                     int step) {
  const cv::Matx23d source_from_result = inverted(result_from_source);
  const auto span = [&](int axis, int length) {
    const double across = source_from_result(axis, 0) * size.width;
    const double down = source_from_result(axis, 1) * size.height;
    const double origin = source_from_result(axis, 2);
    const double margin = 8.0 * step;
    const double low = origin + std::min(across, 0.0) + std::min(down, 0.0) - margin;
    const double high = origin + std::max(across, 0.0) + std::max(down, 0.0) + margin;
    const int start = static_cast<int>(std::clamp(low, 0.0, length - 1.0)) / step * step;
    return cv::Range(start, static_cast<int>(std::clamp<double>(high, start + 1, length)));
  };
  const cv::Range x = span(0, source.width);
  const cv::Range y = span(1, source.height);
  return {x.start, y.start, x.size(), y.size()};
}

}  // namespace

cv::Point2f transformed(const cv::Matx23d& to_from, cv::Point2f point) {
  return cv::Point2d(to_from * cv::Vec3d(point.x, point.y, 1));
}

cv::Matx23d inverted(const cv::Matx23d& to_from) {
  cv::Matx23d from_to;
  cv::invertAffineTransform(to_from, from_to);
  return from_to;
}

cv::Mat warp(const cv::Mat& source, const cv::Matx23d& result_from_source, cv::Size size) {
  const double scale = scale_of(result_from_source);
  const int longest = std::max(source.cols, source.rows);
  int step = 1;
  while (scale * step < 0.501 && step < longest) step *= 2;

  // Halving is OpenCV's quickest reduction. A blur covers the factor below two that is left.
  const cv::Rect part = part_needed(source.size(), result_from_source, size, step);
  cv::Mat reduced = source(part);
  for (int done = 1; done < step; done *= 2) {
    const auto half = [](int length) { return length > 1 ? 0.5 : 1.0; };
    cv::resize(reduced, reduced, {}, half(reduced.cols), half(reduced.rows), cv::INTER_AREA);
  }
  if (const double rest = std::max(scale * step, 0.5); rest < 0.8) {
    cv::Mat blurred;
    const double sigma = 0.35 * std::sqrt(1 / (rest * rest) - 1);
    cv::GaussianBlur(reduced, blurred, {3, 3}, sigma, sigma, cv::BORDER_REPLICATE);
    reduced = blurred;
  }

  const double centre = (step - 1) / 2.0;
  const cv::Matx33d source_from_reduced(step, 0, part.x + centre, 0, step, part.y + centre, 0, 0,
                                        1);
  cv::Mat result;
  cv::warpAffine(reduced, result, result_from_source * source_from_reduced, size, cv::INTER_LINEAR,
                 cv::BORDER_REPLICATE);
  return result;
}

cv::Mat1b coverage(cv::Size source, const cv::Matx23d& result_from_source, cv::Size size) {
  const cv::Matx23d source_from_result = inverted(result_from_source);
  const cv::Rect2d bounds(-0.5, -0.5, source.width, source.height);
  cv::Mat1b inside(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      inside(y, x) =
          bounds.contains(cv::Point2d(source_from_result * cv::Vec3d(x, y, 1))) ? 255 : 0;
    }
  }
  return inside;
}

double scale_of(const cv::Matx23d& to_from) {
  return std::sqrt(std::abs(cv::determinant(to_from.get_minor<2, 2>(0, 0))));
}

bool mirrors(const cv::Matx23d& to_from) {
  return cv::determinant(to_from.get_minor<2, 2>(0, 0)) < 0;
}

cv::Rect2d transformed(const cv::Matx23d& to_from, const cv::Rect2d& box) {
  // A pixel's corner lies half a pixel from its centre.
  const cv::Matx23d of_corners =
      chained(shifting({0.5, 0.5}), chained(to_from, shifting({-0.5, -0.5})));
  cv::Point2d low(INFINITY, INFINITY);
  cv::Point2d high = -low;
  for (const double x : {box.x, box.br().x}) {
    for (const double y : {box.y, box.br().y}) {
      const cv::Point2d corner = of_corners * cv::Vec3d(x, y, 1);
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
  }
  return {low, high};
}

cv::Rect pixels_in(const cv::Rect2d& box) {
  constexpr double kFurthest = 1e9;
  const cv::Rect2d near = box & cv::Rect2d(-kFurthest, -kFurthest, 2 * kFurthest, 2 * kFurthest);
  return {cv::Point(near.tl()), cv::Point(near.br())};
}

}  // namespace facesketch
