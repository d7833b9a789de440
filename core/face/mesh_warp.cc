// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/mesh_warp.h"

#include <algorithm>

#include "core/base/opencv.h"

namespace facesketch {

MeshWarp::MeshWarp(const std::vector<cv::Point2f>& landmarks) {
  cv::convexHull(landmarks, hull_);
  const std::vector<cv::Point2f> points = with_rim(landmarks);
  cv::Subdiv2D plane(cv::boundingRect(points) + cv::Size(4, 4) - cv::Point(2, 2));
  plane.insert(points);
  std::vector<cv::Vec6f> corners;
  plane.getTriangleList(corners);
  for (const cv::Vec6f& triangle : corners) {
    std::array<int, 3>& numbers = triangles_.emplace_back();
    for (int i = 0; i < 3; ++i) {
      const cv::Point2f corner(triangle[2 * i], triangle[2 * i + 1]);
      numbers[i] = static_cast<int>(
          std::ranges::min_element(
              points, {}, [&](cv::Point2f point) { return (point - corner).dot(point - corner); }) -
          points.begin());
    }
  }
}

std::vector<cv::Point2f> MeshWarp::with_rim(std::vector<cv::Point2f> landmarks) const {
  constexpr float kReach = 1.4F;
  const cv::Scalar mean = cv::mean(landmarks);
  const cv::Point2f middle = cv::Point2d(mean[0], mean[1]);
  for (const int i : hull_) landmarks.push_back(middle + (landmarks[i] - middle) * kReach);
  return landmarks;
}

cv::Mat2f MeshWarp::places(const std::vector<cv::Point2f>& from, const std::vector<cv::Point2f>& to,
                           cv::Size size) const {
  const std::vector<cv::Point2f> sources = with_rim(from);
  const std::vector<cv::Point2f> targets = with_rim(to);
  cv::Mat2f result(size, {-1, -1});
  for (const auto& [a, b, c] : triangles_) {
    const cv::Point2f first = targets[b] - targets[a];
    const cv::Point2f second = targets[c] - targets[a];
    const double area = first.cross(second);
    if (std::abs(area) < 1e-3) continue;
    const cv::Rect box =
        cv::boundingRect(std::vector{targets[a], targets[b], targets[c]}) & cv::Rect({}, size);
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const cv::Point2f gap = cv::Point2f(cv::Point(x, y)) - targets[a];
        const double u = gap.cross(second) / area;
        const double v = first.cross(gap) / area;
        if (std::min({u, v, 1 - u - v}) > -1e-4)
          result(y, x) = sources[a] + (sources[b] - sources[a]) * u + (sources[c] - sources[a]) * v;
      }
    }
  }
  return result;
}

}  // namespace facesketch
