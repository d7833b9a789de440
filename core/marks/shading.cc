// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/shading.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/image/layers.h"
#include "core/marks/colouring.h"
#include "core/marks/eye_marks.h"
#include "core/marks/mouth.h"
#include "core/marks/simplify.h"

namespace facesketch {

namespace {

constexpr float kBlackest = 0.035F;  // the least share of paper left bare

// The photo as an artist sees it: lit skin is bare paper, and the shadows keep their depth. The
// broad shadows of a face are lifted, as by a reflector, since they age it.
FACESKETCH_VECTORISED cv::Mat1f photo_light(const Scene& scene, const Study& study,
                                            const Hand& hand) {
  constexpr float kPaperLevel = 255 * kLevelledCheeks * 0.99F;
  constexpr float kFill = 0.3F;
  constexpr double kFillSigma = 0.18;   // eye distances
  constexpr float kWhiteCloth = 1.12F;  // white clothes and hair keep a little of their folds
  constexpr float kKnee = 0.85F;
  constexpr float kBare = 1.25F;
  const cv::Mat1b grey = resized(scene.grey, study.size);
  const cv::Mat1b small = resampled(grey, study.grid);
  const cv::Mat1f skin = study.skin.mul(study.figure);
  const cv::Mat1f broad = weighted_blur(cv::Mat1f(small), skin, kFillSigma * study.eye_cells());
  cv::Mat1f fill;
  cv::pow(cv::min((broad + 10) / kPaperLevel, 1), -kFill, fill);
  const cv::Mat1f gain = for_pixels(
      [](float filled, float own) {
        return (1 + (filled - 1) * own) / (kPaperLevel * std::lerp(kWhiteCloth, 1.F, own));
      },
      fill, cv::Mat1f(blurred(study.skin, 1.5)));
  const cv::Mat1f shade = for_pixels(
      [&](float shading, float own) {
        return std::pow(
            shading, std::lerp(std::min(1.F, hand.medium.skin_depth), hand.medium.skin_depth, own));
      },
      skin_shading(small, resampled(scene.skin, study.grid)),
      cv::Mat1f(1 - study.cloth - study.hair));
  return for_pixels(
      [](float level, float gained, float shaded) {
        level *= gained;
        const float toe = smoothstep(kBare, kKnee, level);
        const float bare = level < kKnee ? level : 1 - (1 - kKnee) * toe * toe;
        return (kBlackest + (1 - kBlackest) * bare) * shaded;
      },
      grey, study.on_sheet(gain), study.on_sheet(shade));
}

// The estimate, with the tones that are too fine for its sheet taken from the photo.
cv::Mat1f estimated_light(const Study& study, const Estimate& estimate, const Hand& hand) {
  constexpr float kFineShare = 0.7F;
  const cv::Mat1f coarse =
      cv::Mat1f(estimate.initial[0]) + hand.detail * (cv::Mat1f(estimate.detail) - kNeutral);
  const cv::Mat1f tone = study.tone;
  cv::Mat1f broad;
  cv::resize(coarse - kFineShare * resampled(tone, coarse.size()), broad, study.size, 0, 0,
             cv::INTER_CUBIC);
  return (broad + kFineShare * tone) / 255;
}

FACESKETCH_VECTORISED cv::Mat1f plain_density(const Scene& scene, const Study& study,
                                              const Estimate& estimate, const Hand& hand) {
  constexpr float kLightest = 0.85F;  // of a light pigment
  const float share = hand.photo_share;
  cv::Mat1f photo;
  cv::Mat1f estimated;
  parallel_for(2, [&](int half) {
    if (half == 0) photo = photo_light(scene, study, hand);
    if (half == 1 && share < 1) estimated = estimated_light(study, estimate, hand);
  });
  // An artist's estimate has the loose hairs beyond the outline, and is faded there already.
  const cv::Mat1f figure =
      hand.tones == Tones::kOurs
          ? study.mask
          : cv::Mat1f(cv::max(study.mask,
                              cv::Mat1f(cv::min(2.5 * blurred(study.mask, 3 * study.feature), 1))));
  cv::Mat1f density;
  cv::log(for_pixels(
              [share, lights = hand.draws_lights()](float own, float learned, float inside) {
                const float light = std::clamp(learned + share * (own - learned), kBlackest, 1.F);
                const float bare =
                    lights ? std::min(1.F, 1 + kBlackest - kLightest * light * light) : light;
                return 1 / (1 + (bare - 1) * inside);
              },
              photo, share < 1 ? estimated : photo, figure),
          density);
  return density;
}

// A line or a blemish takes the tone around it.
void erase(const Study& study, const Emphasis& emphasis, cv::Mat1f& density) {
  if (cv::countNonZero(emphasis.erased) == 0) return;
  const cv::Mat1f holes = shares_of(emphasis.erased > 0.3F);
  const cv::Mat1f around = study.on_sheet(filled_in(study.on_grid(density), holes));
  density += cv::Mat1f(around.mul(study.mask) - density).mul(study.on_sheet(emphasis.erased));
}

}  // namespace

cv::Mat1b bare_levels(const cv::Mat1f& density) {
  cv::Mat1f bare;
  cv::exp(-cv::max(density, 0), bare);
  return levels_of(bare);
}

Shading shading_of(const Scene& scene, const Study& study, const Estimate& estimate,
                   const Emphasis& emphasis, const Hand& hand) {
  constexpr float kFirstTouch = 0.07F;  // the density that Darker gives bare paper
  const Medium& medium = hand.medium;
  Shading shading{simplified(plain_density(scene, study, estimate, hand), study, emphasis, hand)};
  cv::Mat1f& density = shading.density;
  cv::Mat1f neutral = cv::Mat1f::zeros(study.size);
  for (const FaceParts& face : study.faces) {
    if (hand.draws_lights() || hand.tones == Tones::kArtists) break;
    shade_eyes(study, face, density, neutral);
    shade_mouth(study, face, density, neutral);
  }
  erase(study, emphasis, density);
  if (cv::countNonZero(emphasis.darkness != 1) > 0) {
    density = for_pixels(
        [](float own, float factor, float inside) {
          return own * factor + kFirstTouch * inside * std::max(0.F, factor - 1);
        },
        density, study.on_sheet(emphasis.darkness), study.mask);
  }
  if (medium.local_colour)
    shading.colours = local_colours(scene, study, emphasis, neutral, density);
  if (medium.heightened) shading.lights = heightening_of(scene, study, neutral);
  if (medium.contrast != 1) cv::pow(cv::max(density, 1e-6), medium.contrast, density);
  density *= medium.depth * hand.darkness * std::min(1.F, hand.hatching);
  return shading;
}

}  // namespace facesketch
