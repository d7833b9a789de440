// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/look.h"

#include "core/image/filters.h"

namespace facesketch::revise {
namespace {

const cv::Rect2f kFaceArea(-1.25F, -0.75F, 2.5F, 2.75F);

// A sign of a drawing or of a photo: where it is undecided, and how much more makes one vote.
struct Sign {
  double undecided;
  double step;
  [[nodiscard]] double votes(double value) const { return (value - undecided) / step; }
};

constexpr Sign kFineContrast{0.2, 0.05};
constexpr Sign kLitLevel{197, 22};
constexpr Sign kLighterThanPaper{1.03, 0.1};
constexpr Sign kWarmerThanPaper{0.03, 0.03};

cv::Mat1b cheeks_on(const Sheet& sheet, const Shape& seen) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(sheet.size());
  for (const int side : {-1, 1}) {
    cheeks |= sheet.mask(line_through({seen, side}, {{101},
                                                     {kCheekbone, -0.08F, 0.08F},
                                                     {kCheekHollow, 0.05F},
                                                     {kSmileFold, 0.05F, -0.1F}})) > 0.5;
  }
  return cheeks;
}

// A range of a region's pixels, in shares from its darkest.
struct Quantiles {
  double from;
  double to;
};

constexpr Quantiles kLitTones{0.7, 0.95};
constexpr Quantiles kCheekTones{0.3, 0.8};
constexpr Quantiles kDeepestShadow{0, 0.005};
constexpr Quantiles kHeaviestMarks{0, 0.01};
constexpr Quantiles kBrowHairs{0.02, 0.3};
constexpr Quantiles kHeadHairs{0.2, 0.7};

cv::Vec3f colour_between(const cv::Mat3b& picture, const cv::Mat1b& mask, Quantiles range) {
  const cv::Mat1b grey = grey_of(picture);
  const cv::Scalar mean = cv::mean(picture, mask & (grey >= percentile(grey, range.from, mask)) &
                                                (grey <= percentile(grey, range.to, mask)));
  return cv::Vec3d(mean[0], mean[1], mean[2]);
}

// An edge that is blurred by b has a squared slope that falls as 1 / sqrt(b^2 + sigma^2) with more
// blur, so two such sums give b.
float softness_of(const Sitter& sitter) {
  constexpr double kFine = 1;  // pixels
  constexpr double kCoarse = 3;
  constexpr float kLeastSoftness = 0.0035F;  // lashes are no edges, and make any photo seem sharp
  constexpr float kMostSoftness = 0.025F;
  const Sheet sheet{{-0.8F, -0.15F, 1.6F, 0.3F}, 200};
  const cv::Mat1f eyes = lightness_of(sitter.on(sheet));
  const auto steepness = [&](double sigma) {
    const cv::Mat1f soft = blurred(eyes, sigma);
    return cv::norm(soft.rowRange(1, soft.rows), soft.rowRange(0, soft.rows - 1), cv::NORM_L2SQR) +
           1;
  };
  const double ratio = std::max(std::pow(steepness(kFine) / steepness(kCoarse), 2), 1.01);
  const double squared = (kCoarse * kCoarse - ratio * kFine * kFine) / (ratio - 1);
  return std::clamp(static_cast<float>(std::sqrt(std::max(squared, 0.0))) / sheet.scale,
                    kLeastSoftness, kMostSoftness);
}

// From the picture's own pixels, which resampling would smooth.
float grain_of(const Sitter& sitter) {
  constexpr float kPatchSide = 0.24F;
  constexpr float kDeviationsPerMean = 1.4F;
  constexpr float kMostGrain = 8;
  const cv::Point2f cheek =
      sitter.seen[site_index(kCheekApple, sitter.pose.per_depth.x > 0 ? -1 : 1)];
  const cv::Point2f half(kPatchSide / 2, kPatchSide / 2);
  const cv::Rect patch = sitter.under({cheek - half, cv::Size2f(kPatchSide, kPatchSide)});
  if (patch.empty()) return 0;
  const cv::Mat1f grey = lightness_of(sitter.picture(patch));
  return std::min(
      kDeviationsPerMean * static_cast<float>(cv::mean(cv::abs(grey - blurred(grey, 1)))[0]),
      kMostGrain);
}

}  // namespace

cv::Mat1f lightness_of(const cv::Mat3b& picture) { return cv::Mat1f(grey_of(picture)); }

// In a drawing the paper shows through the cheeks, in its own colour, and the marks are thin: more
// of the face's contrast is in fine lines than in broad light and shade.
bool looks_drawn(const Sitter& sitter) {
  constexpr double kLineBlur = 0.8;  // pixels of the sheet
  constexpr double kShadeFrom = 2;
  constexpr double kShadeTo = 8;
  const Sheet sheet{{-2, -2, 4, 4.5F}, 50};
  const cv::Mat3b head = sitter.on(sheet);
  const cv::Mat1b face = sheet.mask(jaw_of(sitter.seen), 0, -0.1F) > 0.5;
  const cv::Vec3f lit = colour_between(head, face, kLitTones);
  const cv::Vec3f paper = colour_between(head, ~face, kLitTones);
  const auto warmth = [](const cv::Vec3f& colour) {
    return (colour[0] - colour[2]) / (colour[0] + 20);
  };
  const cv::Mat1f grey = lightness_of(head);
  const double fine = cv::mean(cv::abs(grey - blurred(grey, kLineBlur)), face)[0];
  const double broad =
      cv::mean(cv::abs(blurred(grey, kShadeFrom) - blurred(grey, kShadeTo)), face)[0];
  const double lighter = lightness(lit) / (lightness(paper) + 1);
  const double warmer = std::abs(warmth(lit) - warmth(paper));
  return kFineContrast.votes(fine / (broad + 0.1)) + kLitLevel.votes(lightness(lit)) >
         std::max(0.0, kLighterThanPaper.votes(lighter)) +
             std::max(0.0, kWarmerThanPaper.votes(warmer));
}

Look look_of(const Sitter& sitter) {
  const Sheet sheet{kFaceArea, 100};
  const cv::Mat3b face = sitter.on(sheet);
  const cv::Mat1b inside = sheet.mask(jaw_of(sitter.seen)) > 0.5;
  const cv::Mat1b cheeks = cheeks_on(sheet, sitter.seen);
  if (!sitter.drawn) {
    return {.cheeks = colour_between(face, cheeks, kCheekTones),
            .ink = colour_between(face, inside, kDeepestShadow),
            .hair = {},
            .softness = softness_of(sitter),
            .grain = grain_of(sitter)};
  }
  return {.cheeks = colour_between(face, inside, kLitTones),
          .ink = colour_between(face, inside, kHeaviestMarks),
          .hair = {},
          .softness = softness_of(sitter)};
}

// The brows count too, as the head may be bald, covered or dyed.
cv::Vec3f hair_colour(const Sitter& sitter) {
  constexpr double kSurelyHair = 0.8;
  constexpr float kFromHead = 0.6F;
  constexpr float kFromBrows = 0.4F;
  constexpr double kLeastHair = 0.4;  // square eye distances
  const cv::Mat3b head = sitter.on(kHeadSheet);
  const cv::Vec3f brows = colour_between(head, sitter.brows_on(kHeadSheet) > 0.5, kBrowHairs);
  const cv::Mat1b hair = sitter.hair > kSurelyHair;
  if (cv::countNonZero(hair) < kLeastHair * kHeadSheet.scale * kHeadSheet.scale) return brows;
  return kFromHead * colour_between(head, hair, kHeadHairs) + kFromBrows * brows;
}

}  // namespace facesketch::revise
