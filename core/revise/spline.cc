// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/spline.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

namespace facesketch::revise {
namespace {

constexpr float kRounding = 0.06F;  // of the cone about each point

// Closed lips and lids put two points in one place, which this lets the field pass between.
constexpr double kSlack = 0.001;

cv::Mat1d spline_weights(const Shape& points, const Shape& values) {
  const int count = static_cast<int>(points.size());
  cv::Mat1d system(count + 1, count + 1, 1.0);
  cv::Mat1d wanted = cv::Mat1d::zeros(count + 1, 2);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) {
      const cv::Point2d gap = points[i] - points[j];
      system(i, j) = std::sqrt(gap.dot(gap) + kRounding * kRounding);
    }
    system(i, i) -= kSlack;
    wanted(i, 0) = values[i].x;
    wanted(i, 1) = values[i].y;
  }
  system(count, count) = 0;
  cv::Mat1d weights;
  cv::solve(system, wanted, weights);
  return weights;
}

}  // namespace

cv::Mat2f spline_through(const Shape& points, const Shape& values, const Sheet& sheet) {
  const cv::Mat1f weights = spline_weights(points, values);
  const int count = static_cast<int>(points.size());
  const cv::Size size = sheet.size();
  std::vector<float> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = sheet.in_frame(cv::Point(x, 0)).x;
  cv::Mat1f across(size, weights(count, 0));
  cv::Mat1f down(size, weights(count, 1));
  for (int y = 0; y < size.height; ++y) {
    float* row_across = across[y];
    float* row_down = down[y];
    for (int i = 0; i < count; ++i) {
      const cv::Point2f point = points[i];
      const cv::Point2f weight(weights(i, 0), weights(i, 1));
      const float above = sheet.in_frame(cv::Point(0, y)).y - point.y;
      const float rest = above * above + kRounding * kRounding;
      for (int x = 0; x < size.width; ++x) {
        const float cone = std::sqrt((columns[x] - point.x) * (columns[x] - point.x) + rest);
        row_across[x] += weight.x * cone;
        row_down[x] += weight.y * cone;
      }
    }
  }
  cv::Mat2f field;
  cv::merge(std::vector<cv::Mat>{across, down}, field);
  return field;
}

cv::Mat bent(const cv::Mat& values, const Sheet& values_sheet, const Shape& from, const Shape& to,
             const Sheet& sheet) {
  constexpr float kFieldScale = 30;
  cv::Mat2f places;
  cv::resize(spline_through(to, from - to, {sheet.area, kFieldScale}), places, sheet.size(), 0, 0,
             cv::INTER_CUBIC);
  for (int y = 0; y < places.rows; ++y) {
    for (int x = 0; x < places.cols; ++x) {
      places(y, x) =
          values_sheet.pixel(sheet.in_frame(cv::Point(x, y)) + cv::Point2f(places(y, x)));
    }
  }
  cv::Mat result;
  cv::remap(values, result, places, {}, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace facesketch::revise
