// SPDX-License-Identifier: GPL-3.0-or-later
// The function that follows a layer, applied while its sums are still in the cache.
#pragma once

#include <opencv2/dnn.hpp>
#include <opencv2/dnn/all_layers.hpp>
#include <opencv2/dnn/shape_utils.hpp>
#include <optional>

namespace facesketch {

class Activation {
 public:
  // None if the layer is of another kind than ours.
  static std::optional<Activation> of(const cv::dnn::Layer& layer);

  // Rows of `sums` are `step` apart, and those of `result` follow each other. A single row of whole
  // runs (see in_runs) may be its own result.
  void apply(int channel, const float* sums, int step, cv::Size size, float* result) const;

 private:
  enum class Kind { kRectifier, kClip, kHardSwish, kSigmoid, kTanh };

  Kind kind_ = Kind::kRectifier;
  std::vector<float> slopes_ = {1};  // below zero: one for all the channels, or one for each
  std::array<float, 2> limits_{};
};

// A layer of ours, into which OpenCV folds the activation that follows it.
class ActivatedLayer : public cv::dnn::Layer {
 public:
  explicit ActivatedLayer(const cv::dnn::LayerParams& params) : Layer(params) {}

  bool setActivation(const cv::Ptr<cv::dnn::ActivationLayer>& layer) override;

 protected:
  // OpenCV 4 and 5 name it differently.
  using BlobShape = decltype(cv::dnn::shape(cv::Mat()));

  // The identity, until one is folded in.
  [[nodiscard]] const Activation& activation() const { return activation_; }
  [[nodiscard]] bool is_activated() const { return activated_; }

 private:
  Activation activation_;
  bool activated_ = false;
};

}  // namespace facesketch
