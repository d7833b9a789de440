// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/net/activation.h"

#include <algorithm>
#include <opencv2/core/hal/hal.hpp>

#include "core/base/vectorised.h"

namespace facesketch {
namespace {

FACESKETCH_VECTORISED void rectify(const float* sums, int step, cv::Size size, float slope,
                                   float* result) {
  for (int y = 0; y < size.height; ++y, sums += step, result += size.width) {
    in_runs(size.width, [=](ptrdiff_t x) {
      result[x] = std::max(sums[x], 0.F) + slope * std::min(sums[x], 0.F);
    });
  }
}

FACESKETCH_VECTORISED void hard_swish(float* values, int count) {
  for (int i = 0; i < count; ++i) values[i] *= std::clamp(values[i] * (1.F / 6) + 0.5F, 0.F, 1.F);
}

FACESKETCH_VECTORISED void clip(float* values, int count, float least, float most) {
  for (int i = 0; i < count; ++i) values[i] = std::min(std::max(values[i], least), most);
}

// A sigmoid with a `scale` of 1, and the hyperbolic tangent with 2.
FACESKETCH_VECTORISED void squash(float* values, int count, float scale) {
  for (int i = 0; i < count; ++i) values[i] = std::clamp(-scale * values[i], -80.F, 80.F);
  cv::hal::exp32f(values, values, count);
  for (int i = 0; i < count; ++i) values[i] = scale / (1 + values[i]) + (1 - scale);
}

}  // namespace

std::optional<Activation> Activation::of(const cv::dnn::Layer& layer) {
  Activation activation;
  if (const auto* rectifier = dynamic_cast<const cv::dnn::ReLULayer*>(&layer)) {
    activation.slopes_ = {rectifier->negativeSlope};
  } else if (const auto* clip = dynamic_cast<const cv::dnn::ReLU6Layer*>(&layer)) {
    activation.kind_ = Kind::kClip;
    activation.limits_ = {clip->minValue, clip->maxValue};
  } else if (layer.type == "PReLU" && layer.blobs.size() == 1) {
    const cv::Mat& slopes = layer.blobs[0];
    activation.slopes_.assign(slopes.ptr<float>(), slopes.ptr<float>() + slopes.total());
  } else if (layer.type == "HardSwish") {
    activation.kind_ = Kind::kHardSwish;
  } else if (layer.type == "Sigmoid") {
    activation.kind_ = Kind::kSigmoid;
  } else if (layer.type == "TanH") {
    activation.kind_ = Kind::kTanh;
  } else {
    return std::nullopt;
  }
  return activation;
}

void Activation::apply(int channel, const float* sums, int step, cv::Size size,
                       float* result) const {
  rectify(sums, step, step == size.width ? cv::Size(size.area(), 1) : size,
          slopes_[channel % slopes_.size()], result);
  if (kind_ == Kind::kHardSwish) hard_swish(result, size.area());
  if (kind_ == Kind::kClip) clip(result, size.area(), limits_[0], limits_[1]);
  if (kind_ == Kind::kSigmoid) squash(result, size.area(), 1);
  if (kind_ == Kind::kTanh) squash(result, size.area(), 2);
}

bool ActivatedLayer::setActivation(const cv::Ptr<cv::dnn::ActivationLayer>& layer) {
  if (activated_ && layer) return false;
  const std::optional<Activation> known = layer ? Activation::of(*layer) : std::nullopt;
  activation_ = known.value_or(Activation());
  activated_ = known.has_value();
  return activated_;
}

}  // namespace facesketch
