// SPDX-License-Identifier: GPL-3.0-or-later
// What tells faces apart beside their edges, and holds up when a drawing is loose.
#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "core/face/embedding.h"
#include "core/face/faces.h"

namespace facesketch {

// The face embedding, and the landmarks' departure from the usual shape.
enum Cue { kEmbeddingCue, kProportionsCue, kCues };
inline constexpr std::array<int, kCues> kCueInputs = {kEmbeddingLength, 2 * kLandmarks};
inline constexpr std::array<int, kCues> kCueLengths = {kEmbeddingLength, 112};
inline constexpr int kAllCuesLength = kCueLengths[0] + kCueLengths[1];

// One row each.
using Cues = std::array<cv::Mat1f, kCues>;

// The face has landmarks. A drawing is also seen mirrored, which steadies its embedding.
Cues measure_cues(const cv::Mat3b& picture, const Face& face, bool drawn,
                  const std::vector<cv::Point2f>& usual_shape);

// Makes a cue of photos and of drawings comparable.
struct CueWhitening {
  cv::Mat1f photo_mean;
  cv::Mat1f sketch_mean;
  cv::Mat1f axes;  // a row each; shorter where a drawing usually differs from its photo

  // Of unit length.
  [[nodiscard]] cv::Mat1f operator()(const cv::Mat1f& measured, bool drawn) const;
};

}  // namespace facesketch
