// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/features.h"

#include <array>
#include <opencv2/core.hpp>

#include "core/image/filters.h"

namespace facesketch {

SceneKind scene_kind(const Preset& preset, Direction direction) {
  if (!preset.isolates_subject) return SceneKind::kPlain;
  return direction == Direction::kToSketch ? SceneKind::kPhoto : SceneKind::kDrawing;
}

MaskedTone analyse_in_frame(const cv::Mat3b& picture, const Frame& frame, SceneKind kind) {
  return in_frame(analyse({picture}, aligned_layout(picture.size(), frame), kind), 0);
}

cv::Mat match_features(const MaskedTone& masked, const Preset& preset) {
  if (!preset.edge_features) return masked.tone;
  // These keep the noise of deep shadows and of flat areas from counting as edges.
  constexpr double kBlackLevel = 25;
  constexpr double kLeastVariance = 0.0005;
  constexpr double kFineSigma = 1;
  constexpr double kBroadSigma = 3;
  constexpr double kContrastSigma = 6;
  cv::Mat1f logarithm;
  cv::log(cv::Mat1f(masked.tone) + kBlackLevel, logarithm);
  const cv::Mat1f edges = blurred(logarithm, kFineSigma) - blurred(logarithm, kBroadSigma);
  cv::Mat1f contrast;
  cv::sqrt(blurred(edges.mul(edges), kContrastSigma) + kLeastVariance, contrast);
  // How much each counts in a distance.
  constexpr double kToneGain = 0.65;
  constexpr double kOutlineGain = 0.2;
  constexpr double kEdgeGain = 25;
  std::array<cv::Mat, 2> planes;
  cv::addWeighted(masked.tone, kToneGain, ~masked.mask, kOutlineGain, 0, planes[0]);
  cv::Mat1f(edges / contrast).convertTo(planes[1], CV_8U, kEdgeGain, 128);
  cv::Mat features;
  cv::merge(planes.data(), planes.size(), features);
  return features;
}

}  // namespace facesketch
