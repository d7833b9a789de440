// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/small_network.h"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>

#include "core/numeric/taps.h"

namespace facesketch {
namespace {

constexpr int kChannels = 16;
constexpr int kKernel = 9;
constexpr std::array kDilations = {1, 1, 2, 4, 8, 2, 1, 1};
constexpr int kLayers = kDilations.size();
constexpr int kWidestDilation = std::ranges::max(kDilations);

// Where a layer's weights are: as sum_taps takes them, and then the biases.
struct Shape {
  int inputs;
  int outputs;
  int first = 0;

  [[nodiscard]] int taps() const { return inputs * kKernel; }
  [[nodiscard]] int biases() const { return first + outputs * taps(); }
  [[nodiscard]] int end() const { return biases() + outputs; }
  [[nodiscard]] int at(int output, int tap) const {
    return first + weight_place(output, outputs, tap, taps());
  }
};

Shape shape_of(int layer) {
  return {layer == 0 ? SmallNetwork::kInputs : kChannels, layer == kLayers - 1 ? 1 : kChannels,
          layer == 0 ? 0 : shape_of(layer - 1).end()};
}

// The convolution that takes a layer's errors back to its inputs.
std::vector<float> reversed(const cv::Mat1f& weights, const Shape& shape) {
  const Shape back{shape.outputs, shape.inputs};
  std::vector<float> result(back.end());
  for (int o = 0; o < shape.outputs; ++o) {
    for (int tap = 0; tap < shape.taps(); ++tap) {
      result[back.at(tap / kKernel, (o + 1) * kKernel - 1 - tap % kKernel)] =
          weights(shape.at(o, tap));
    }
  }
  return result;
}

}  // namespace

int SmallNetwork::weight_count() { return shape_of(kLayers - 1).end(); }

cv::Mat1f SmallNetwork::initial_weights(cv::RNG& random) {
  // Standard deviations, times the root of a layer's taps.
  constexpr double kFirstSpread = 1.4;
  constexpr double kResidualSpread = 0.5;
  cv::Mat1f weights = cv::Mat1f::zeros(1, weight_count());
  for (int layer = 0; layer + 1 < kLayers; ++layer) {
    const Shape shape = shape_of(layer);
    random.fill(weights.colRange(shape.first, shape.biases()), cv::RNG::NORMAL, 0,
                (layer == 0 ? kFirstSpread : kResidualSpread) / std::sqrt(shape.taps()));
  }
  return weights;
}

SmallNetwork::SmallNetwork(cv::Size size, bool learning)
    : size_(size),
      row_step_(size.width + kWidestDilation),
      margin_(round_up(kWidestDilation * (row_step_ + 1), kPositionBlock)),
      positions_(round_up(size.height * row_step_, kPositionBlock)),
      plane_step_(plane_step(positions_ + 2 * margin_)),
      inside_(cv::Mat1f::zeros(1, positions_)) {
  picture_in(inside_[0]) = 1;
  for (int layer = 0; layer < kLayers; ++layer) {
    planes_.push_back(learning || layer < 2
                          ? cv::Mat1f(cv::Mat1f::zeros(shape_of(layer).inputs, plane_step_))
                          : planes_[1]);
    sums_.push_back(learning || layer < 1 ? cv::Mat1f(kChannels, positions_) : sums_[0]);
  }
}

cv::Mat1f SmallNetwork::picture_in(float* plane) const {
  return {size_.height, size_.width, plane, row_step_ * sizeof(float)};
}

std::vector<int> SmallNetwork::offsets(int channels, int dilation) const {
  std::vector<int> result(static_cast<size_t>(channels) * kKernel);
  for (int tap = 0; tap < channels * kKernel; ++tap) {
    result[tap] = tap / kKernel * plane_step_ + margin_ +
                  dilation * ((tap % kKernel / 3 - 1) * row_step_ + tap % 3 - 1);
  }
  return result;
}

cv::Mat1f SmallNetwork::run(const cv::Mat1f& weights, const std::vector<cv::Mat1f>& inputs) {
  for (int c = 0; c < kInputs; ++c) inputs.at(c).copyTo(picture_in(planes_[0][c] + margin_));
  for (int layer = 0; layer < kLayers; ++layer) {
    const Shape shape = shape_of(layer);
    sum_taps({planes_[layer][0], offsets(shape.inputs, kDilations[layer]), positions_},
             &weights(shape.first), std::span(&weights(shape.biases()), shape.outputs),
             sums_[layer][0], positions_);
    for (int c = 0; c < kChannels && layer + 1 < kLayers; ++c) {
      float* __restrict next = planes_[layer + 1][c] + margin_;
      if (layer == 0) {
        std::fill_n(next, positions_, 0.F);
      } else if (planes_[layer].data != planes_[layer + 1].data) {
        std::copy_n(planes_[layer][c] + margin_, positions_, next);
      }
      const float* sum = sums_[layer][c];
      const float* inside = inside_[0];
      for (int p = 0, count = positions_; p < count; ++p)
        next[p] += inside[p] * std::max(sum[p], 0.F);
    }
  }
  return picture_in(sums_.back()[0]).clone();
}

cv::Mat1f SmallNetwork::gradient(const cv::Mat1f& weights, const cv::Mat1f& by_result) {
  cv::Mat1f result = cv::Mat1f::zeros(weights.size());
  // The gradient by the output of the layer at hand.
  cv::Mat1f carried = cv::Mat1f::zeros(kChannels, positions_);
  sums_.back().row(0) = 0;
  by_result.copyTo(picture_in(sums_.back()[0]));
  for (int layer = kLayers - 1; layer >= 0; --layer) {
    const Shape shape = shape_of(layer);
    // The sums give way to the gradient by them.
    cv::Mat1f& errors = sums_[layer];
    for (int c = 0; c < kChannels && layer + 1 < kLayers; ++c) {
      float* __restrict error = errors[c];
      const float* from = carried[c];
      const float* inside = inside_[0];
      for (int p = 0, count = positions_; p < count; ++p)
        error[p] = from[p] * inside[p] * static_cast<float>(error[p] > 0);
    }
    add_weight_gradients({planes_[layer][0], offsets(shape.inputs, kDilations[layer]), positions_},
                         errors[0], shape.outputs, &result(shape.first));
    for (int c = 0; c < shape.outputs; ++c)
      result(shape.biases() + c) = static_cast<float>(cv::sum(errors.row(c))[0]);
    if (layer == 0) break;

    // Its input is no longer needed, and lends its margins.
    errors.rowRange(0, shape.outputs)
        .copyTo(planes_[layer]({margin_, 0, positions_, shape.outputs}));
    const std::vector<float> back = reversed(weights, shape);
    sum_taps({planes_[layer][0], offsets(shape.outputs, kDilations[layer]), positions_},
             back.data(), std::span(back).last(kChannels), errors[0], positions_);
    carried += errors;
  }
  return result;
}

}  // namespace facesketch
