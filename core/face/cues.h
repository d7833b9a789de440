// SPDX-License-Identifier: GPL-3.0-or-later
// What tells faces apart beside their edges, and holds up when a drawing is loose.
#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "core/face/embedding.h"
#include "core/face/faces.h"

namespace facesketch {

// In the order in which index formats added them: dlib's embedding, which photos are no longer
// given, the landmarks' departure from the usual shape, and the face embedding.
enum Cue { kDlibCue, kProportionsCue, kEmbeddingCue, kCues };
inline constexpr std::array<int, kCues> kCueInputs = {kDlibLength, 2 * kLandmarks,
                                                      kEmbeddingLength};
inline constexpr std::array<int, kCues> kCueLengths = {kDlibLength, 112, 192};

// One row. The face has landmarks. A drawing is also seen mirrored, which steadies its embeddings.
cv::Mat1f measure_cue(Cue cue, const cv::Mat3b& picture, const Face& face, bool drawn,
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
