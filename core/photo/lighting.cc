// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/lighting.h"

#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/image/relief.h"
#include "core/image/warp.h"
#include "core/marks/noise.h"

namespace facesketch {

namespace {

const cv::Vec3f kToLamp = cv::normalize(cv::Vec3f(-0.3F, -0.42F, 1));  // right, down, forward

// The lamp's share of the light. It shades a guessed shape, so more of it costs likeness.
constexpr float kOnFace = 0.2F;
constexpr float kElsewhere = 0.36F;

constexpr Swelling kFigure{1.1, 0.42};
constexpr Swelling kFace{0.4, 0.3};
constexpr Swelling kNose{0.16, 0.075};

// How far each falls and how soft it is, in eye distances, and the share of the light that it
// takes.
struct Shadow {
  double reach;
  double sigma;
  float depth;
};
constexpr Shadow kOfChin{0.7, 0.09, 0.36F};
constexpr Shadow kOfHair{0.13, 0.05, 0.1F};
constexpr Shadow kOnWall{0.8, 0.4, 0.16F};

// The darker skin is, the more its shape shows by its shine.
constexpr struct {
  float on_pale = 0.04F;
  float on_dark = 0.45F;
  float of_relief = 0.9F;  // on dark skin, times the shade of what is raised
  float most_relief = 0.6F;
  double sharpness = 14;
  float pores = 0.15F;
  float whitening = 0.06F;
} kShine;

constexpr struct {
  float band = 0.35F;  // across dark hair, where it mirrors the lamp
  double sharpness = 5;
  float brightest_fair = 0.4F;
  float brightest_dark = 0.9F;
  float behind_head = 0.9F;  // how much darker fair hair is there
} kSheen;

cv::Mat1f cast_by(const cv::Mat1f& shape, const Shadow& shadow, double eyes) {
  const cv::Point2d fall = cv::Point2d(-kToLamp[0], -kToLamp[1]) * (shadow.reach * eyes);
  return shadow.depth * warp(blurred(shape, shadow.sigma * eyes), shifting(fall), shape.size());
}

// In pixels.
cv::Mat1f height_of(const Plate& plate, const Negative& negative) {
  return swollen(negative.matte, kFigure, kPlateEyeDistance) +
         swollen(shares_of(plate.face), kFace, kPlateEyeDistance) +
         swollen(shares_of(plate.nose), kNose, kPlateEyeDistance);
}

// The cosine between the surface's normal and a way, or 0 where it is turned away.
cv::Mat1f facing(const cv::Mat1f& height, const cv::Vec3f& way) {
  const std::array<cv::Mat1f, 2> slope = slopes_of(height);
  const auto cosine = [&](float across, float down) {
    return std::max(0.F, way.dot({-across, -down, 1})) /
           std::sqrt(1 + across * across + down * down);
  };
  return blurred(for_pixels(cosine, slope[0], slope[1]), 2);
}

// Blinn's highlight (1977).
cv::Mat1f mirrored_lamp(const cv::Mat1f& height, double sharpness) {
  cv::Mat1f highlight;
  cv::pow(facing(height, cv::normalize(kToLamp + cv::Vec3f(0, 0, 1))), sharpness, highlight);
  return highlight;
}

// What is above 0, bent so that it never reaches `most`.
float rolled_off(float value, float most) {
  return most * std::max(value, 0.F) / (std::max(value, 0.F) + most);
}

constexpr double kAroundHead = 0.25 * kPlateEyeDistance;

void add_shine(const cv::Mat1f& height, float dark, Negative& negative) {
  constexpr double kPixelsPerShade = 12;  // of height, since what is drawn light is raised
  constexpr double kFinestForm = 1.5;     // pixels
  constexpr float kPore = 1.5F;
  constexpr float kBluer = 1.3F;  // as it is less red
  const cv::Mat1f skin = negative.share_of(kSkinMaterial);
  const cv::Mat1f form = negative.relief(skin, kFinestForm, 25);
  const cv::Mat1f shine = for_pixels(
      [dark](float share, float raised, float highlight, float pore) {
        return std::lerp(kShine.on_pale, kShine.on_dark, dark) * share * highlight *
                   std::max(0.F, 1 + 5 * raised) * (1 + kShine.pores * pore) +
               dark * kShine.of_relief * rolled_off(raised, kShine.most_relief);
      },
      skin, form, mirrored_lamp(height + kPixelsPerShade * blurred(form, 2), kShine.sharpness),
      noise_on(skin.size(), {kPore, kPore}, 1));
  negative.shade += shine;
  negative.tint += for_pixels<cv::Vec2f>(
      [](float own) { return cv::Vec2f(-1, kBluer) * (kShine.whitening * own); }, shine);
}

void add_sheen(const cv::Mat1f& height, float dark, Negative& negative) {
  constexpr double kFinest = 0.3;  // pixels
  constexpr float kOnFlatHair = 0.6F;
  const cv::Mat1f hair = negative.share_of(kHairMaterial);
  const cv::Mat1f flesh = negative.matte - hair - negative.share_of(kClothMaterial);
  const float brightest = std::lerp(kSheen.brightest_fair, kSheen.brightest_dark, dark);
  negative.shade += for_pixels(
      [=](float share, float lock, float strand, float highlight, float behind) {
        return rolled_off(lock, brightest) - std::max(lock, 0.F) +
               share * dark * kSheen.band * highlight * std::max(0.F, kOnFlatHair + 4 * strand) -
               share * (1 - dark) * kSheen.behind_head * behind;
      },
      hair, negative.relief(hair, kFinest, 20), negative.relief(hair, kFinest, 3),
      mirrored_lamp(height, kSheen.sharpness), cv::Mat1f(blurred(flesh, kAroundHead)));
}

}  // namespace

void light_sitter(const Plate& plate, const Palette& palette, Negative& negative) {
  constexpr Ramp kDarkSkin{150, 40};  // levels
  constexpr Ramp kDarkHair{150, 50};
  constexpr double kHeadGain = 2.5;
  const float skin = lightness(palette[kSkinMaterial]);
  const cv::Mat1f height = height_of(plate, negative);
  add_shine(height, kDarkSkin(skin), negative);
  add_sheen(height, kDarkHair(lightness(palette[kHairMaterial])), negative);
  const cv::Mat1f face = blurred(shares_of(plate.face), 2);
  const cv::Mat1f hair = negative.share_of(kHairMaterial);
  cv::Mat1f light;
  cv::log(
      for_pixels(
          [](float lit, float of_chin, float on_face, float of_hair, float on_hair, float on_head) {
            return (1 - std::lerp(kElsewhere, kOnFace, on_head) * (1 - lit)) *
                   (1 - of_chin * (1 - on_face)) * (1 - of_hair * (1 - on_hair));
          },
          facing(height, kToLamp), cast_by(face, kOfChin, kPlateEyeDistance), face,
          cast_by(hair, kOfHair, kPlateEyeDistance), hair,
          cv::Mat1f(cv::min(kHeadGain * blurred(face, kAroundHead), 1))),
      light);
  // Levels are raised before their logarithm is taken, so dark skin would otherwise lose more.
  negative.shade += light * (skin / (skin + 255 * kDarkOffset));
}

cv::Mat3b backdrop_behind(const cv::Mat1b& matte, double eyes) {
  const cv::Vec3f wall(222, 224, 227);
  const cv::Point2f lightest(0.3F, 0.3F);  // as shares of the sides
  constexpr float kFalloff = 0.12F;        // of the light, in the furthest corner
  constexpr double kPixels = 10'000;
  const cv::Size size = at_most(matte.size(), kPixels);
  const cv::Mat1f light = for_places(size, [&](cv::Point2f at) {
    const cv::Point2f away =
        cv::Point2f(at.x / static_cast<float>(size.width), at.y / static_cast<float>(size.height)) -
        lightest;
    return 1 - kFalloff * away.dot(away);
  });
  const cv::Mat1f shadow =
      cast_by(shares_of(resampled(matte, size)), kOnWall, eyes * size.width / matte.cols);
  return resized(for_pixels<cv::Vec3b>([&](float lit) { return cv::Vec3b(wall * lit); },
                                       cv::Mat1f(light.mul(1 - shadow))),
                 matte.size());
}

}  // namespace facesketch
