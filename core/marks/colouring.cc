// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/colouring.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"

namespace facesketch {

namespace {

constexpr struct {
  float black_level = 14;  // so that the darkest hair takes no cast
  float saturation = 0.88F;
  float in_lights = 0.6F;
  float on_dark_skin = 0.88F;  // which would turn orange
  float even_skin = 0.5F;      // how far its hue is that of all the skin around
  float deepest_pigment = 0.1F;
  float palest_skin = 0.07F;  // densities
  float bright_cloth = 0.5F;
} kColours;

}  // namespace

cv::Mat3b local_colours(const Scene& scene, const Study& study, const Emphasis& emphasis,
                        const cv::Mat1f& neutral, cv::Mat1f& density) {
  constexpr double kNoiseSigma = 0.9;  // pixels
  constexpr double kRunOn = 0.8;
  constexpr double kComplexion = 0.4;  // eye distances
  constexpr float kLift = 0.6F;
  constexpr float kMostCover = 0.97F;
  constexpr Ramp kLight{0.6F, 1};     // of bare paper
  constexpr Ramp kDarkSkin{150, 80};  // levels
  const cv::Size size = scaled(study.size, std::min(1.0, 0.5 / study.feature));
  const auto small = [&](const cv::Mat1f& sheet) { return cv::Mat1f(resized(sheet, size)); };
  cv::Mat3f logarithms;
  cv::log(cv::Mat3f(cv::Mat3b(blurred(resized(scene.colour, size), kNoiseSigma))) +
              cv::Scalar::all(kColours.black_level),
          logarithms);
  const cv::Mat1f figure = small(study.mask);
  if (cv::countNonZero(emphasis.erased) > 0)
    logarithms = filled_in(logarithms, small(emphasis.erased));
  const cv::Mat1f skin = small(study.skin.mul(1 - study.features));
  const double sigma =
      kComplexion * kPointsBetweenEyes * study.feature * size.width / study.size.width;
  const cv::Mat3f complexion = weighted_blur(logarithms, skin.mul(figure), sigma);
  // The hue runs on beyond the outline, where strokes and washes overshoot it.
  logarithms = weighted_blur(logarithms, figure.mul(figure), kRunOn);
  const cv::Mat1f before = small(density);
  const cv::Mat1f hueless = small(neutral);
  const cv::Mat1b cheeks = resized(scene.skin, size);
  const cv::Mat1f finish = small(emphasis.finish);
  const cv::Mat1f cloth = small(study.cloth);

  cv::Mat3b pigments(size);
  cv::Mat1f gain(size);
  cv::Mat1f added(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const float bare = std::exp(-before(y, x));
      const cv::Vec3f own = logarithms(y, x) + (complexion(y, x) - logarithms(y, x)) *
                                                   (kColours.even_skin * skin(y, x));
      const float strength =
          kColours.saturation * std::max(0.F, 1 - hueless(y, x)) *
          std::lerp(1.F, kColours.in_lights, kLight(bare)) *
          std::lerp(1.F, kColours.on_dark_skin, skin(y, x) * kDarkSkin(cheeks(y, x))) *
          std::lerp(1.F, std::lerp(kColours.bright_cloth, 1.F, finish(y, x)), cloth(y, x));
      // How much more each channel is absorbed than the least.
      const cv::Vec3f hue = (cv::Vec3f::all(std::max({own[0], own[1], own[2]})) - own) * strength;
      // A pure colour is lighter than its grey level, and the palest skin still has some.
      const float lift = kLift * hue.dot(luma());
      const float grey = std::max(0.F, before(y, x) - lift);
      const float reach = std::min(1.F, (before(y, x) + kColours.palest_skin) / (lift + 1e-3F));
      cv::Vec3f wanted;
      for (int c = 0; c < 3; ++c) wanted[c] = std::exp(-grey - hue[c] * reach);
      const float cover = std::clamp(
          (1 - std::min({wanted[0], wanted[1], wanted[2]})) / (1 - kColours.deepest_pigment), 1e-3F,
          kMostCover);
      pigments(y, x) = 255 * (cv::Vec3f::all(1) - (cv::Vec3f::all(1) - wanted) / cover);
      const float change = -std::log(1 - cover) - before(y, x);
      gain(y, x) = 1 + std::min(change, 0.F) / (before(y, x) + 1e-3F);
      added(y, x) = std::max(change, 0.F);
    }
  });
  density = density.mul(study.on_sheet(gain)) + study.on_sheet(added).mul(study.mask);
  return pigments;
}

cv::Mat1f heightening_of(const Scene& scene, const Study& study, const cv::Mat1f& neutral) {
  constexpr float kStandingOut = 0.35F;
  constexpr float kOnDarkSkin = 215;  // the first level that is white: there only the glints are
  constexpr float kOnPaleSkin = 178;
  constexpr float kRange = 65;
  const cv::Mat1f grey = cv::Mat1b(resized(scene.grey, study.grid));
  const cv::Mat1f lights = for_pixels(
      [](float own, float around, float cheeks) {
        const float first = std::lerp(kOnDarkSkin, kOnPaleSkin, smoothstep(80, 170, cheeks));
        return smoothstep(first, first + kRange, own + kStandingOut * (own - around));
      },
      grey, cv::Mat1f(weighted_blur(grey, study.figure, study.eye_cells() / 6)),
      cv::Mat1b(resized(scene.skin, study.grid)));
  return cv::Mat1f(study.on_sheet(lights) + neutral).mul(study.mask);
}

}  // namespace facesketch
