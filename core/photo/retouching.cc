// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/retouching.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/marks/noise.h"

namespace facesketch {
namespace {

// 1 on the features, falling to 0 at about the edge of the face.
cv::Mat1f middle_of_face(const Plate& plate) {
  constexpr double kSoftness = 0.12;  // eye distances
  cv::Mat1b middle = cv::Mat1b::zeros(plate.darkness.size());
  fill_on_face(middle, plate.eyes, {0, 0.45F}, {0.95F, 1.35F});
  return blurred(shares_of(middle), kSoftness * kPlateEyeDistance);
}

// From 0 for skin that is bare paper between its lines, to 1.
double shadedness(const Plate& plate, const cv::Mat1b& skin) {
  constexpr double kLight = 0.1;  // shares of the skin
  constexpr double kShaded = 0.6;
  constexpr Ramp kRubbed{3, 16};  // levels between those
  cv::Mat1b levels = levels_of(plate.darkness);
  cv::erode(levels, levels, cv::Mat1b::ones(7, 7));
  return kRubbed(
      static_cast<float>(percentile(levels, kShaded, skin) - percentile(levels, kLight, skin)));
}

cv::Mat1f weighted_sum(const Negative& negative, const Shares& weights) {
  cv::Mat1f sum;
  cv::transform(negative.materials, sum, weights.t());
  return sum;
}

// The shade of an iris beside its mean, at a place in radii from its centre.
float iris_shade(cv::Point2f at) {
  constexpr float kLighter = 0.3F;
  constexpr float kPupil = 1.5F;
  constexpr float kGlint = 1.3F;
  constexpr float kShadow = 0.5F;
  constexpr float kGlintAside = 0.2F;
  constexpr Ramp kInPupil{0.5F, 0.28F};
  constexpr Ramp kInGlint{0.24F, 0.06F};
  constexpr Ramp kOnRim{0.7F, 1};
  constexpr Ramp kUnderLid{0, -0.7F};
  const float out = std::hypot(at.x, at.y);
  const float glint = kInGlint(std::hypot(at.x + kGlintAside, at.y + kGlintAside));
  return kLighter - kPupil * kInPupil(out) * (1 - glint) + kGlint * glint -
         kShadow * (kOnRim(out) + kUnderLid(at.y));
}

// The logarithm of the grey.
cv::Mat1f light_of(const Negative& negative, const Palette& palette) {
  Shares greys;
  for (int i = 0; i < kMaterials; ++i)
    greys[i] = std::log(lightness(palette.at(i)) / 255 + kDarkOffset);
  return weighted_sum(negative, greys) + negative.shade;
}

}  // namespace

void restore_likeness(const Plate& plate, const Palette& palette, double strength,
                      Negative& negative) {
  // The band that is restored, in pixels. The pencil's grain is finer, and its tone broader.
  constexpr double kFinest = 1.3;
  constexpr double kBroadest = 20;
  // Rubbed tone is much like a photo's, but bare outlines would show as lines.
  constexpr double kShareOfOutlines = 0.16;
  constexpr double kShareOfShading = 0.5;
  constexpr double kDeepest = 0.7;  // the darkest mark takes away this much of the light
  constexpr double kContrast = 1.6;
  constexpr double kAtTheEdge = 0.7;
  const Shares kByMaterial(1, 0.2F, 1, 0, 0.5F, 0.5F);
  const cv::Mat1f middle = middle_of_face(plate);
  const double share =
      std::lerp(kShareOfOutlines, kShareOfShading,
                shadedness(plate, negative.share_of(kSkinMaterial).mul(middle) > kPureShare));
  cv::Mat1f drawn;
  cv::log(1 - kDeepest * plate.darkness, drawn);
  const cv::Mat1f lacking = kContrast * drawn - light_of(negative, palette);
  const cv::Mat1f weight = weighted_sum(negative, kByMaterial).mul(negative.matte);
  const cv::Mat1f band =
      weighted_blur(lacking, weight + 1e-3, kFinest) -
      weighted_blur(lacking, negative.share_of(kSkinMaterial) + 0.01 * weight + 1e-5, kBroadest);
  negative.shade += std::min(1.0, share * strength) *
                    band.mul(weight).mul(kAtTheEdge + (1 - kAtTheEdge) * middle);
}

void keep_skin_marks(const Plate& plate, const Palette& palette, Negative& negative) {
  constexpr double kBold = 0.42;  // darkness, above that of the skin around
  constexpr double kDeepest = 0.72;
  constexpr double kHairless = 0.3;
  constexpr Ramp kHatched{0.1F, 0.2F};  // the share of the skin that has strokes
  constexpr double kSoftness = 1.5;     // pixels
  if (plate.featureless.empty()) return;
  cv::Mat1f strokes;
  cv::morphologyEx(plate.darkness, strokes, cv::MORPH_TOPHAT, cv::Mat1b::ones(11, 11));
  const cv::Mat1f hairy = negative.share_of(kHairMaterial) + negative.share_of(kBeardMaterial);
  const cv::Mat1b bare = plate.featureless & (blurred(hairy, 4) < kHairless);
  const cv::Mat1b marks = bare & (strokes > kBold);
  if (cv::countNonZero(marks) == 0) return;
  const float hatched = kHatched(static_cast<float>(cv::mean(strokes > kBold / 3, bare)[0] / 255));
  cv::Mat1b near;
  cv::dilate(marks, near, disc_of(3));
  const cv::Mat1f redrawn = shares_of(blurred(near, kSoftness));
  const cv::Mat1f light = light_of(negative, palette);
  cv::Mat1f drawn;
  cv::log(1 - kDeepest * blurred(strokes, 0.5), drawn);
  negative.shade +=
      (1 - hatched) * redrawn.mul(weighted_blur(light, 1.001 - redrawn, 5) + drawn - light);
}

void soften_strokes(const Plate& plate, Negative& negative) {
  constexpr double kWidestLine = 3.5;  // pixels
  constexpr double kWidestForm = 18;
  constexpr double kFinestLine = 0.2;
  // The shares that are taken away.
  constexpr float kOfPaper = 0.55F;
  constexpr float kOfLines = 0.4F;
  constexpr float kOfForm = 0.3F;
  constexpr float kSparedAtEyes = 0.7F;
  const cv::Mat1f skin = negative.share_of(kSkinMaterial);
  negative.shade -= for_pixels(
      [](float line, float form, float at_eyes) {
        return kOfPaper * std::max(line, 0.F) +
               (1 - kSparedAtEyes * at_eyes) * (kOfLines * std::min(line, 0.F) + kOfForm * form);
      },
      negative.relief(skin, kFinestLine, kWidestLine),
      negative.relief(skin, kWidestLine, kWidestForm),
      cv::Mat1f(blurred(shares_of(plate.eyes_and_brows), 3)));
}

void fill_lips(const Plate& plate, Negative& negative) {
  constexpr double kDarker = 0.25;  // than the skin around
  constexpr double kFilled = 0.5;
  constexpr double kSoftness = 1.3;  // pixels
  constexpr double kAround = 14;
  const cv::Mat1f lips = blurred(shares_of(plate.lips), kSoftness);
  const cv::Mat1f false_teeth = lips.mul(negative.share_of(kPlainMaterial));
  negative.materials += for_pixels<Shares>(
      [](float share) {
        Shares change;
        change[kSkinMaterial] = share;
        change[kPlainMaterial] = -share;
        return change;
      },
      false_teeth);
  const cv::Mat1f skin = negative.share_of(kSkinMaterial);
  const cv::Mat1f around = weighted_blur(negative.shade, skin.mul(1 - lips), kAround);
  negative.shade -= kFilled * lips.mul(skin).mul(cv::max(negative.shade - around + kDarker, 0));
}

void fray_hair(Negative& negative) {
  constexpr double kDepth = 2.2;  // pixels
  constexpr float kFrayed = 0.8F;
  constexpr float kUsualWisp = 0.35F;
  constexpr double kSoftness = 0.6;  // pixels
  constexpr float kWispWidth = 1.3F;
  constexpr Ramp kSolid{0, 0.95F};
  constexpr float kOneWay = 1.1F;  // radians
  constexpr float kOtherWay = 2.05F;
  const auto wisps = [&](int seed, float angle) {
    return cv::Mat(noise_on(negative.matte.size(), {9, kWispWidth}, seed, angle));
  };
  negative.matte = for_pixels(
      [=](float own, float spread, float hair, float wisp) {
        const float frayed = spread * (1 + (wisp - kUsualWisp) * (1 - spread));
        return std::lerp(own, kSolid(frayed), kFrayed * hair);
      },
      cv::Mat1f(blurred(negative.matte, kSoftness)), cv::Mat1f(blurred(negative.matte, kDepth)),
      cv::Mat1f(weighted_blur(negative.share_of(kHairMaterial), negative.matte, 3)),
      cv::Mat1f(cv::max(wisps(8, kOneWay), wisps(9, kOtherWay))));
}

void mottle_skin(Negative& negative) {
  constexpr double kFlush = 0.008;
  constexpr double kGrain = 0.012;
  constexpr float kPaling = 0.14F;
  constexpr float kGrainSize = 2.5F;  // pixels
  constexpr double kFinestForm = 0.7;
  const cv::Vec2f rosy(1, 0.6F);
  const cv::Vec2f pale(-0.9F, 1);
  const cv::Mat1f skin = negative.share_of(kSkinMaterial);
  const auto blotches = [&](float side, int seed) {
    return cv::Mat1f(skin.mul(noise_on(skin.size(), {side, side}, seed)));
  };
  const cv::Mat1f flush = kFlush * (blotches(14, 2) + blotches(5, 3));
  negative.tint += for_pixels<cv::Vec2f>(
      [&](float red, float form) {
        return rosy * red + pale * (kPaling * std::min(std::abs(form), 1.F));
      },
      flush, negative.relief(skin, kFinestForm, 30));
  negative.shade += kGrain * blotches(kGrainSize, 4) - flush;
}

void add_pupils(const Plate& plate, Negative& negative) {
  constexpr float kRadius = 0.095F * kPlateEyeDistance;  // of an iris
  constexpr double kLeastArea = 25;
  constexpr double kMostLift = 2.5;  // pixels
  constexpr float kModelled = 0.75F;
  constexpr Ramp kOnIris{0.2F, 0.7F};
  const cv::Mat1f irises = negative.share_of(kIrisMaterial);
  for (const cv::Point eye : {plate.eyes.left, plate.eyes.right}) {
    const cv::Rect box(eye - cv::Point(20, 14), cv::Size(41, 29));
    const cv::Moments found = cv::moments(cv::Mat1b(irises(box) > 0.5), true);
    if (found.m00 < kLeastArea) continue;
    // The upper lid hides more of the disc than the lower one does.
    const double hidden = std::max(0.0, 1 - found.m00 / (CV_PI * kRadius * kRadius));
    const cv::Point2f centre(
        cv::Point2d(box.tl()) +
        cv::Point2d(found.m10 / found.m00, found.m01 / found.m00 - kMostLift * hidden));
    const auto usual = static_cast<float>(cv::mean(negative.shade(box), irises(box) > 0.5)[0]);
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const cv::Point2f at = (cv::Point2f(cv::Point(x, y)) - centre) / kRadius;
        negative.shade(y, x) +=
            kModelled * kOnIris(irises(y, x)) * (usual + iris_shade(at) - negative.shade(y, x));
      }
    }
  }
}

void even_out_skin(const Plate& plate, Negative& negative) {
  constexpr double kLitShare = 0.55;  // of the face's skin is no lighter than its cheeks should be
  constexpr double kEvened = 0.85;
  constexpr double kLevelsPerShade = 64;
  constexpr double kSpread = 2.2;
  constexpr double kCheekSigma = 0.11;  // eye distances
  constexpr double kBroadSigma = 0.1;
  constexpr double kLighterKept = 0.3;  // of what the cheeks are lighter than that
  const cv::Mat1f skin = negative.share_of(kSkinMaterial);
  const cv::Mat1b bare = skin > kPureShare;
  const cv::Mat1b& cheeks = plate.cheeks;
  if (cv::countNonZero(cheeks & bare) == 0) return;
  cv::Mat1b levels;
  negative.shade.convertTo(levels, CV_8U, kLevelsPerShade, 128);
  const auto lit = static_cast<float>(
      (percentile(levels, kLitShare, bare & (middle_of_face(plate) > 0.5)) - 128) /
      kLevelsPerShade);
  const cv::Mat1f around =
      cv::min(kSpread * blurred(shares_of(cheeks), kCheekSigma * kPlateEyeDistance), 1);
  const cv::Mat1f broad =
      weighted_blur(negative.shade, skin + 1e-3, kBroadSigma * kPlateEyeDistance);
  const double level =
      lit + kLighterKept * std::max(0.0, cv::mean(negative.shade, cheeks & bare)[0] - lit);
  negative.shade += kEvened * around.mul(skin).mul(level - broad);
  negative.shade += (level - cv::mean(negative.shade, cheeks & bare)[0]) * around.mul(skin);
}

}  // namespace facesketch
