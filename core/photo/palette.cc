// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/palette.h"

#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/image/filters.h"

namespace facesketch {
namespace {

const cv::Vec3b kMiddlingSkin(200, 156, 126);
const cv::Vec3f kMiddlingIris(78, 56, 42);

// A colour for each tone of a drawing, from bare paper to its darkest marks, in equal steps.
using Scale = std::array<cv::Vec3f, 6>;
const Scale kHairOnPaleSkin = {
    {{184, 166, 138}, {158, 134, 104}, {110, 86, 66}, {68, 55, 46}, {44, 38, 35}, {34, 31, 30}}};
const Scale kGreyingHair = {
    {{196, 194, 190}, {156, 154, 150}, {100, 96, 93}, {60, 56, 53}, {40, 37, 36}, {32, 30, 30}}};
const Scale kHairOnDarkSkin = {
    {{130, 128, 126}, {84, 81, 80}, {48, 44, 42}, {36, 32, 31}, {29, 27, 26}, {25, 23, 23}}};
const Scale kClothes = {
    {{124, 132, 146}, {108, 116, 130}, {80, 86, 99}, {54, 58, 68}, {38, 41, 48}, {30, 32, 37}}};

cv::Vec3f mixed(const cv::Vec3f& from, const cv::Vec3f& to, float share) {
  return from + (to - from) * share;
}

cv::Vec3f colour_on(const Scale& scale, float tone) {
  const float place = std::clamp(tone, 0.F, 0.999F) * static_cast<float>(scale.size() - 1);
  const auto step = static_cast<size_t>(place);
  return mixed(scale.at(step), scale.at(step + 1), place - static_cast<float>(step));
}

// Open strokes stand for a darker mass than their mean, so the darker marks count too.
std::optional<float> tone_of(const cv::Mat1f& darkness, const cv::Mat1b& where) {
  constexpr int kLeastPixels = 150;
  constexpr double kDarks = 0.85;
  if (cv::countNonZero(where) < kLeastPixels) return {};
  const cv::Mat1b levels = levels_of(darkness);
  return static_cast<float>(0.5 * (cv::mean(levels, where)[0] + percentile(levels, kDarks, where)) /
                            255);
}

struct Tones {
  float hair = 0;
  std::optional<float> beard{};
  float cloth = 0;
};

Palette palette_for(const Tones& tones, const PhotoOptions& options) {
  constexpr float kBeardDarker = 0.1F;  // than it is drawn
  constexpr float kIrisOnBlack = 0.4F;
  const cv::Vec3b skin = options.skin.value_or(kMiddlingSkin);
  const auto hair_at = [&](float tone) -> cv::Vec3b {
    const cv::Vec3f young =
        mixed(colour_on(kHairOnPaleSkin, tone), colour_on(kHairOnDarkSkin, tone),
              smoothstep(168, 140, lightness(skin)));
    return mixed(young, colour_on(kGreyingHair, tone),
                 smoothstep(40, 60, static_cast<float>(options.age)));
  };
  // The network was trained with mid grey. Its teeth and eyes are dull beside very dark or pale
  // skin.
  const float plain =
      138 + 40 * smoothstep(120, 40, lightness(skin)) + 30 * smoothstep(170, 205, lightness(skin));
  // A beard is drawn more thinly than the hair that it matches.
  const float beard = std::max(tones.hair, tones.beard.value_or(0) + kBeardDarker);
  return {
      skin,
      options.hair.value_or(hair_at(tones.hair)),
      options.beard.value_or(options.hair.value_or(hair_at(beard))),
      options.clothes.value_or(colour_on(kClothes, tones.cloth)),
      options.eyes.value_or(kMiddlingIris * std::min(1.F, kIrisOnBlack + lightness(skin) / 260)),
      cv::Vec3b::all(to_level(plain))};
}

float tone_of_crown(const Plate& plate) {
  cv::Mat1b crown = cv::Mat1b::zeros(plate.darkness.size());
  fill_on_face(crown, plate.eyes, {0, -1.35F}, {0.85F, 0.35F});
  return tone_of(plate.darkness, crown).value_or(0);
}

}  // namespace

Palette first_palette(const Plate& plate, const PhotoOptions& options) {
  return palette_for({.hair = tone_of_crown(plate)}, options);
}

Palette palette_of(const Plate& plate, const Negative& negative, const PhotoOptions& options) {
  const auto tone = [&](Material material) {
    return tone_of(plate.darkness, negative.share_of(material) > kPureShare);
  };
  constexpr float kMiddlingHair = 0.5F;
  return palette_for({tone(kHairMaterial).value_or(kMiddlingHair), tone(kBeardMaterial),
                      tone(kClothMaterial).value_or(0)},
                     options);
}

}  // namespace facesketch
