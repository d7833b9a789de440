// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/sketch_loss.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace facesketch {
namespace {

// With zeros beyond the edge, this filter is its own adjoint, and the next is minus its own.
cv::Mat1f local_mean(const cv::Mat1f& values) {
  constexpr int kSide = 11;
  constexpr double kSigma = 1.5;
  cv::Mat1f mean;
  cv::GaussianBlur(values, mean, {kSide, kSide}, kSigma, kSigma,
                   cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  return mean;
}

cv::Mat1f slope(const cv::Mat1f& values, int down) {
  cv::Mat1f result;
  cv::Scharr(values, result, -1, 1 - down, down, 1.0 / 16, 0,
             cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  return result;
}

void add_structure(const cv::Mat1f& x, const cv::Mat1f& y, const cv::Mat1f& weights, Loss& loss) {
  constexpr float kMeans = 1e-4F;
  constexpr float kSpreads = 9e-4F;
  // Those of x give way to the gradient by them.
  cv::Mat1f mean_x = local_mean(x);
  cv::Mat1f square_x = local_mean(x.mul(x));
  cv::Mat1f product = local_mean(x.mul(y));
  const cv::Mat1f mean_y = local_mean(y);
  const cv::Mat1f square_y = local_mean(y.mul(y));
  for (int i = 0; i < static_cast<int>(x.total()); ++i) {
    const float a = mean_x(i);
    const float b = mean_y(i);
    const float level = 2 * a * b + kMeans;
    const float shape = 2 * (product(i) - a * b) + kSpreads;
    const float levels = a * a + b * b + kMeans;
    const float shapes = square_x(i) + square_y(i) - a * a - b * b + kSpreads;
    const float scale = weights(i) / (levels * shapes);
    const float similarity = scale * level * shape;
    loss.value += weights(i) - similarity;
    mean_x(i) = 2 * b * (shape - level) * scale - 2 * a * similarity * (1 / levels - 1 / shapes);
    square_x(i) = -similarity / shapes;
    product(i) = 2 * level * scale;
  }
  loss.gradient -=
      local_mean(mean_x) + 2 * x.mul(local_mean(square_x)) + y.mul(local_mean(product));
}

void add_edges(const cv::Mat1f& x, const cv::Mat1f& y, const cv::Mat1f& weights, Loss& loss) {
  constexpr float kFloor = 160.F / (255 * 255);
  constexpr float kSmoothing = 1e-5F;
  std::array own = {slope(x, 0), slope(x, 1)};
  const std::array theirs = {slope(y, 0), slope(y, 1)};
  const auto length = [](const std::array<cv::Mat1f, 2>& slopes, int i) {
    return std::sqrt(slopes[0](i) * slopes[0](i) + slopes[1](i) * slopes[1](i) + kSmoothing);
  };
  for (int i = 0; i < static_cast<int>(x.total()); ++i) {
    const float a = length(own, i);
    const float b = length(theirs, i);
    const float below = a * a + b * b + kFloor;
    const float similarity = (2 * a * b + kFloor) / below;
    loss.value += weights(i) * (1 - similarity);
    for (cv::Mat1f& part : own) part(i) *= weights(i) * 2 * (b - a * similarity) / (below * a);
  }
  loss.gradient += slope(own[0], 0) + slope(own[1], 1);
}

}  // namespace

Loss sketch_loss(const cv::Mat1f& estimate, const cv::Mat1f& sketch, const cv::Mat1f& weights) {
  constexpr float kEdges = 1.3F;
  constexpr float kPlain = 0.5F;
  constexpr float kSmoothing = 1e-4F;
  const cv::Mat1f gap = estimate - sketch;
  cv::Mat1f distance;
  cv::sqrt(gap.mul(gap) + kSmoothing, distance);
  Loss loss{kPlain * distance.dot(weights), kPlain * weights.mul(gap / distance)};
  add_structure(estimate, sketch, weights, loss);
  add_edges(estimate, sketch, kEdges * weights, loss);
  return loss;
}

}  // namespace facesketch
