// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/bust.h"

#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/marks/noise.h"

namespace facesketch {
namespace {

// 1 within the hull of the marks and the brush strokes.
cv::Mat1f drawn_part(const Plate& plate) {
  constexpr double kFaintestMark = 0.15;
  constexpr double kSoftness = 1.2;  // pixels
  cv::Mat1b marks = blurred(plate.darkness, 1) > kFaintestMark;
  if (!plate.brushed.empty()) marks.setTo(255, grey_of(plate.brushed));
  std::vector<cv::Point> hull;
  cv::findNonZero(marks, hull);
  if (!hull.empty()) {
    cv::convexHull(std::vector(hull), hull);
    cv::fillConvexPoly(marks, hull, 255);
    cv::polylines(marks, hull, true, 255, 7);
  }
  return shares_of(blurred(marks, kSoftness));
}

// The shade of a shirt in the tone of the nearest drawn cloth, with a weave and a few soft folds.
cv::Mat1f plain_cloth(const cv::Mat1f& drawn, const cv::Mat1f& clothed, const cv::Mat1f& shade) {
  constexpr double kFolds = 0.04;
  constexpr double kWeave = 0.025;
  constexpr double kUndrawn = 0.02;  // what the network's own guess counts for
  constexpr double kSigma = 0.4;     // eye distances
  constexpr float kThread = 1.2F;    // pixels
  constexpr float kOneFold = 1.25F;  // radians
  constexpr float kOtherFold = 1.95F;
  const cv::Size size = shade.size();
  return weighted_blur(shade, clothed.mul(drawn + kUndrawn), kSigma * kPlateEyeDistance) +
         kFolds *
             (noise_on(size, {70, 14}, 5, kOneFold) + noise_on(size, {90, 22}, 6, kOtherFold)) +
         kWeave * noise_on(size, {kThread, kThread}, 7);
}

// In eye distances.
constexpr float kUsualNape = 1.7F;  // below the eyes; it is about level with the chin
constexpr float kHalfNeck = 0.75F;
constexpr float kShoulderSlope = 0.4F;
constexpr float kShoulderTip = 2;
constexpr float kRunOut = 0.12F;

// The lower half of an ellipse, in pixels.
struct Neckline {
  cv::Point2f centre;
  cv::Size2f half_axes;

  // Pixels outside it, roughly.
  [[nodiscard]] float beyond(cv::Point2f at) const {
    return half_axes.height * (std::hypot((at.x - centre.x) / half_axes.width,
                                          std::max(at.y - centre.y, 0.F) / half_axes.height) -
                               1);
  }
};

// It goes on from the skin that is bare where the drawing ends.
Neckline neckline_of(const cv::Mat1f& drawn, const cv::Mat1f& skin, cv::Point2f nape) {
  constexpr float kUsualDepth = 0.8F * kPlateEyeDistance;
  constexpr float kLowest = 1.3F * kPlateEyeDistance;
  constexpr int kInside = 7;       // pixels from the end, where the network is still sure
  constexpr float kDepth = 0.45F;  // of half its width
  const int end = cv::boundingRect(drawn.col(cvRound(nape.x)) > 0.5).br().y - kInside;
  if (static_cast<float>(end) < nape.y + kUsualDepth / 3)
    return {nape, {kHalfNeck * kPlateEyeDistance, kUsualDepth}};
  if (static_cast<float>(end) > nape.y + kLowest) return {nape, {1, 1}};
  const cv::Moments bare = cv::moments(cv::Mat1b(skin.row(end) > 0.5), true);
  const auto half = static_cast<float>(bare.m00 / 2 + 1);
  return {cv::Point2d(bare.m10 / std::max(bare.m00, 1.0), end), {half, kDepth * half + kInside}};
}

}  // namespace

void tailor_bust(const Plate& plate, Negative& negative) {
  constexpr float kRib = 9;  // pixels of the shirt's collar
  constexpr float kSeamShade = 0.2F;
  // Widths of soft edges, in eye distances.
  constexpr float kNeckEdge = 0.02F;
  constexpr Ramp kOutside{0.012F, -0.012F};
  constexpr Ramp kBelow{-0.1F, 0};
  const cv::Point2f origin = between(plate.eyes);
  const float nape = plate.featureless.empty()
                         ? origin.y + kUsualNape * kPlateEyeDistance
                         : static_cast<float>(cv::boundingRect(plate.featureless).br().y);
  const cv::Mat1f drawn = drawn_part(plate);
  const cv::Mat1f clothed = negative.share_of(kClothMaterial);
  const cv::Mat1f plain = plain_cloth(drawn, clothed, negative.shade);
  // What is drawn runs out into it.
  const cv::Mat1f kept = cv::max(2 * blurred(drawn, kRunOut * kPlateEyeDistance) - 1, 0);
  negative.shade += clothed.mul(1 - kept).mul(plain - negative.shade);
  const Neckline neckline = neckline_of(drawn, negative.share_of(kSkinMaterial), {origin.x, nape});
  Shares cloth;
  cloth[kClothMaterial] = 1;
  Shares skin;
  skin[kSkinMaterial] = 1;
  const cv::Mat1f bare = weighted_blur(negative.shade, negative.share_of(kSkinMaterial), 12);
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
      const float neck = smoothstep(kHalfNeck + kNeckEdge, kHalfNeck, aside);
      negative.matte(y, x) *= 1 - supplied * (1 - neck) * kOutside(inside);
      const float beyond = neckline.beyond(cv::Point(x, y));
      const float shirt = smoothstep(-1, 1, beyond);
      const float seams =
          smoothstep(5, 0, std::abs(beyond + 1)) + smoothstep(2, 0, std::abs(beyond - kRib)) / 2;
      const float share = supplied * kBelow(down);
      negative.materials(y, x) +=
          share * (skin + shirt * (cloth - skin) - negative.materials(y, x));
      negative.tint(y, x) *= 1 - share;
      negative.shade(y, x) += share * (std::lerp(bare(y, x), plain(y, x), shirt) -
                                       kSeamShade * seams - negative.shade(y, x));
    }
  }
}

}  // namespace facesketch
