// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/bust.h"

#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// 1 within the hull of the marks and the brush strokes.
cv::Mat1f drawn_part(const Plate& plate) {
  constexpr double kFaintestMark = 0.15;
  cv::Mat1b marks = blurred(plate.darkness, 1) > kFaintestMark;
  if (!plate.brushed.empty()) marks.setTo(255, grey_of(plate.brushed));
  std::vector<cv::Point> hull;
  cv::findNonZero(marks, hull);
  if (!hull.empty()) {
    cv::convexHull(std::vector(hull), hull);
    cv::fillConvexPoly(marks, hull, 255);
    cv::polylines(marks, hull, true, 255, 7);
  }
  return shares_of(blurred(marks, 1.2));
}

}  // namespace

void tailor_bust(const Plate& plate, Negative& negative) {
  // In eye distances.
  constexpr float kUsualNape = 1.7F;  // below the eyes; it is about level with the chin
  constexpr float kHalfNeck = 0.75F;
  constexpr float kShoulderSlope = 0.4F;
  constexpr float kShoulderTip = 2;
  constexpr float kCollarDepth = 0.9F;
  const cv::Point2f origin = between(plate.eyes);
  const float nape = plate.featureless.empty()
                         ? origin.y + kUsualNape * kPlateEyeDistance
                         : static_cast<float>(cv::boundingRect(plate.featureless).br().y);
  const cv::Mat1f drawn = drawn_part(plate);
  const cv::Mat1f clothed = negative.share_of(kClothMaterial);
  const auto usual = static_cast<float>(cv::mean(negative.shade, clothed > 0.5)[0]);
  Shares cloth;
  cloth[kClothMaterial] = 1;
  for (int y = cvRound(origin.y); y < drawn.rows; ++y) {
    const float down = (static_cast<float>(y) - nape) / kPlateEyeDistance;
    for (int x = 0; x < drawn.cols; ++x) {
      const float supplied = 1 - drawn(y, x);
      if (supplied <= 0) continue;
      const float aside = std::abs(static_cast<float>(x) - origin.x) / kPlateEyeDistance;
      const float arm = std::max(aside - kShoulderTip, 0.F);
      const float steepness = 1 + 9 * arm * arm;
      const float inside =
          (down - kShoulderSlope * (aside - kHalfNeck) - 3 * arm * arm * arm) / steepness;
      const float neck = smoothstep(kHalfNeck + 0.02F, kHalfNeck, aside);
      negative.matte(y, x) *= 1 - supplied * (1 - neck) * smoothstep(0.012F, -0.012F, inside);
      const float from_throat = std::hypot(aside / kHalfNeck, std::max(down, 0.F) / kCollarDepth);
      const float shirt =
          supplied * smoothstep(0.98F, 1.02F, from_throat) * smoothstep(-0.1F, 0, down);
      const float rounded =
          usual - 0.25F * smoothstep(1.4F, 3, aside) + 0.15F * smoothstep(2, 0, down);
      negative.materials(y, x) += shirt * (cloth - negative.materials(y, x));
      negative.tint(y, x) *= 1 - shirt;
      negative.shade(y, x) += 0.8F * shirt * (rounded - negative.shade(y, x));
    }
  }
}

}  // namespace facesketch
