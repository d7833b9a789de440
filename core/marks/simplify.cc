// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/simplify.h"

#include "core/base/opencv.h"
#include "core/base/vectorised.h"
#include "core/marks/painter.h"
#include "core/marks/streamline.h"

namespace facesketch {

namespace {

// Sigmas are in eye distances.
constexpr struct {
  double sigma = 0.45;
  float least_spread = 0.1F;  // of the mean density, so that noise is not taken for lights
  float lights = 0.8F;        // the share that the lightest strands lose
  float darks = 0.25F;
  float deepest = 2.6F;  // what the mean density tends to
  float light_locks = 0.5F;
  float dark_locks = 0.55F;
  float detail = 0.7F;
} kHairTones;

constexpr struct {
  double fold_sigma = 0.2;
  double pattern_sigma = 0.022;
  float folds = 0.42F;
  float pale_folds = 1.3F;  // times their depth in the logarithm of the light
  float deepest_fold = 0.55F;
  float deepest_pale_fold = 0.16F;
} kClothTones;

constexpr struct {
  double sigma = 0.5;
  float faint = 0.1F;  // shadows up to this depth are left off a child
  float child = 0.6F;
  double line = 0.035;  // the widest wrinkle
} kSkinTones;

// The factor for the tones of hair.
cv::Mat1f hair_gain(const cv::Mat1f& density, const Study& study, const Emphasis& emphasis) {
  constexpr double kStrand = 0.7;  // cells
  constexpr float kNoise = 0.03F;
  // In spreads of the density.
  constexpr float kLockShift = 0.9F;
  constexpr Ramp kLight{-0.1F, -1.6F};
  constexpr Ramp kDark{0, 1.2F};
  const cv::Mat1f hair = study.hair.mul(study.figure).mul(study.figure);
  const double sigma = kHairTones.sigma * study.eye_cells();
  const cv::Mat1f mean = weighted_blur(density, hair, sigma);
  const cv::Mat1f departure = blurred(density - mean, kStrand);
  const cv::Mat1f variance = weighted_blur(departure.mul(departure), hair, sigma);

  std::array<Strokes, 2> locks;  // the light and the dark
  for (Stroke& lock : locks_of(study, emphasis)) {
    const float chance = 2 * lock.points[0].opacity - 1;
    for (StrokePoint& point : lock.points) point.opacity = std::abs(chance);
    locks[chance > 0 ? 1 : 0].push_back(std::move(lock));
  }
  return for_pixels(
      [=](float usual, float own, float spread, float light, float dark) {
        const float least = kHairTones.least_spread * usual + kNoise;
        const float z = own / std::sqrt(spread + least * least) - kLockShift * (light - dark);
        return (1 - kHairTones.lights * kLight(z) + kHairTones.darks * kDark(z)) *
               (1 - kHairTones.light_locks * light + kHairTones.dark_locks * dark) /
               std::hypot(1.F, usual / kHairTones.deepest);
      },
      mean, departure, variance, cover_of(locks[0], study.size, study.grid),
      cover_of(locks[1], study.size, study.grid));
}

// What is darker than the cloth around it. That includes the rim of a dark coat.
cv::Mat1f folds_of(const cv::Mat1f& density, const Study& study) {
  constexpr double kLeastSigma = 0.6;  // cells
  const double eyes = study.eye_cells();
  const cv::Mat1f light = study.on_grid(study.light);
  const double fine = std::max(kLeastSigma, kClothTones.pattern_sigma * eyes);
  return for_pixels(
      [](float own, float around, float lit, float lit_around, float inside) {
        return inside * std::max(std::clamp(kClothTones.folds * (own - around), 0.F,
                                            kClothTones.deepest_fold),
                                 std::clamp(kClothTones.pale_folds * (lit_around - lit), 0.F,
                                            kClothTones.deepest_pale_fold));
      },
      cv::Mat1f(blurred(density, fine)), cv::Mat1f(blurred(density, kClothTones.fold_sigma * eyes)),
      cv::Mat1f(weighted_blur(light, study.figure, fine)),
      cv::Mat1f(
          weighted_blur(light, study.cloth.mul(study.figure), kClothTones.fold_sigma * eyes / 2)),
      study.figure);
}

// What is taken off the skin: a child's faint shadows, and with few marks on skin its lines.
cv::Mat1f skin_relief(const cv::Mat1f& density, const Study& study, const Hand& hand) {
  constexpr Ramp kWrinkle{1.1F, 0.5F};  // of a line's depth
  constexpr float kShadowFrom = 0.7F;   // of the density around
  const cv::Mat1f usual =
      weighted_blur(density, study.skin.mul(study.figure), kSkinTones.sigma * study.eye_cells());
  cv::Mat1f lineless;
  cv::morphologyEx(density, lineless, cv::MORPH_OPEN, disc_of(kSkinTones.line * study.eye_cells()));
  const float smoothed = std::max(0.F, 1 - hand.skin_marks);
  return for_pixels(
      [&](float own, float around, float plain, float youth) {
        // What is much deeper is a feature or spectacles.
        const float line = (own - plain) * kWrinkle(own - plain);
        return smoothed * line +
               kSkinTones.child * youth *
                   std::clamp(plain - kShadowFrom * around, 0.F, kSkinTones.faint);
      },
      density, usual, lineless, study.youth);
}

}  // namespace

FACESKETCH_VECTORISED cv::Mat1f simplified(const cv::Mat1f& density, const Study& study,
                                           const Emphasis& emphasis, const Hand& hand) {
  constexpr float kLeastFolds = 0.25F;  // at --clothes 0
  const cv::Mat1f broad = study.on_grid(density);
  const cv::Mat1f bare_skin = study.skin.mul(1 - study.features);
  const float own = hand.tones == Tones::kOurs ? 1 : 0;
  const cv::Mat1f gain = own > 0 && !hand.draws_lights()
                             ? cv::Mat1f(emphasis.finish.mul(
                                   1 + study.hair.mul(hair_gain(broad, study, emphasis) - 1)))
                             : emphasis.finish;
  const cv::Mat1f wanted =
      broad.mul(gain) +
      folds_of(broad, study).mul(1 - emphasis.finish, std::min(1.F, kLeastFolds + hand.clothes)) -
      skin_relief(broad, study, hand).mul(bare_skin, hand.skin_marks < 1 ? 1 : own);
  // Tones that are finer than the grid.
  const cv::Mat1f detail = for_pixels(
      [&](float factor, float skin, float hair, float cloth, float youth, float finish) {
        return factor *
               (1 - skin * (1 - std::min(1.F, hand.skin_marks) * (1 - 0.5F * own * youth))) *
               (1 - own * hair * (1 - kHairTones.detail)) * (1 - cloth * (1 - finish));
      },
      gain, bare_skin, study.hair, study.cloth, study.youth, emphasis.finish);
  return for_pixels(
      [](float fine, float coarse, float factor, float tone, float inside) {
        // The outline stays as sharp as it was.
        return std::max(0.F, tone + (fine - coarse) * factor) *
               std::min(1.F, 3 * inside + 8 * fine);
      },
      density, study.on_sheet(broad), study.on_sheet(detail), study.on_sheet(wanted), study.mask);
}

}  // namespace facesketch
