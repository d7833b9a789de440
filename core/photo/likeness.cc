// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/likeness.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/photo/bust.h"
#include "core/photo/complexion.h"
#include "core/photo/strands.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

const cv::Vec3b kMiddlingSkin(200, 156, 126);
const cv::Vec3b kMiddlingIris(84, 66, 52);
const cv::Vec3f kIvory(1, 0.96F, 0.87F);
const cv::Vec3f kClothes(0.92F, 1, 1.12F);
const cv::Vec3f kStudio(222, 225, 230);

// How much of each pixel is what.
struct Parts {
  cv::Mat1f skin;  // with the features
  cv::Mat1f hair;
  cv::Mat1f brows;
  cv::Mat1f whites;  // of the eyes
  cv::Mat1f teeth;
  cv::Mat1f irises;
  cv::Mat1f pupils;
  cv::Mat1f eyes;
  cv::Mat1f open_mouth;
};

Parts parts_in(const Scene& scene, double unit) {
  const cv::Mat1b& regions = scene.regions;
  const auto soft = [&](const cv::Mat1b& where, double units) {
    return shares_of(blurred(where, std::max(0.5, units * unit)));
  };
  cv::Mat1b pupils = cv::Mat1b::zeros(regions.size());
  for (const FaceParts& face : scene.faces) {
    for (const EyeParts& eye : face.sides)
      cv::circle(pupils, eye.iris * 16, cvRound(16 * 0.4 * eye.iris_radius), 255, cv::FILLED,
                 cv::LINE_AA, 4);
  }
  const cv::Mat1f inside = soft(regions != kBlank, 1.2) + 1e-4;
  return {soft(regions >= kSkin, 1.2) / inside,
          soft(regions == kHair, 1.2) / inside,
          soft(regions == kBrow, 1.5),
          soft(regions == kEyeWhite, 0.4),
          soft(regions == kTeeth, 0.6),
          soft(regions == kIris, 0.3),
          soft(pupils, 0.4),
          cv::min(2.5 * soft((regions == kEyeWhite) | (regions == kIris), 1.2), 1),
          cv::min(2 * soft(regions >= kMouth, 0.8), 1)};
}

// From 0 to 1. Whatever the averages add makes a face less like the sitter, so a shaded drawing
// takes little from them. A bare outline has no other shading, and an age shows only through them.
double need_of_averages(const Scene& scene, const PhotoOptions& options) {
  constexpr float kShaded = 222;  // the skin's mean level
  constexpr float kBare = 244;
  const auto level = static_cast<float>(cv::mean(scene.grey, scene.regions == kSkin)[0]);
  return std::max(smoothstep(kShaded, kBare, level), options.age > 0                ? 0.8F
                                                     : options.sex != Sex::kUnknown ? 0.3F
                                                                                    : 0);
}

// The drawing gives the shapes, from a mole to a beard.
cv::Mat1f skin_light(const cv::Mat1f& drawn, const Complexion& lent, const Parts& parts,
                     double need, double unit) {
  const cv::Mat1f on_skin = parts.skin + 1e-3;
  const cv::Mat1f weight = lent.weight.mul(1 - parts.open_mouth);
  const cv::Mat1f soft = blurred(drawn, 0.45 * unit);
  const cv::Mat1f broad = weighted_blur(drawn, on_skin, 9 * unit);
  const cv::Mat1f lent_broad = weighted_blur(lent.light, weight + 1e-4, 9 * unit);
  const cv::Mat1f own = soft + 0.5 * (drawn - soft);
  const cv::Mat1f own_shapes =
      std::lerp(1.2, 0.85, need) * (soft - broad) + std::lerp(0.6, 0.3, need) * (drawn - soft);
  const cv::Mat1f lent_shapes = lent.light - lent_broad;
  // Where both have a shadow, it is not laid on twice.
  const cv::Mat1f shared = cv::min(cv::max(cv::Mat(own_shapes), cv::Mat(lent_shapes)), 0);
  cv::Mat1f on_face = broad + own_shapes + need * (0.4 * lent_broad - 0.3 * broad) +
                      std::lerp(0.08, 0.55, need) * (lent_shapes - 0.7 * shared);
  on_face += (lent.light - on_face).mul(parts.eyes, std::lerp(0.05, 0.55, need));
  cv::Mat1f pores(drawn.size());
  cv::RNG(1).fill(pores, cv::RNG::UNIFORM, -1, 1);
  return own + (on_face - own).mul(weight) +
         std::min(0.08, 0.03 * unit) * blurred(pores, std::max(0.5, 0.25 * unit));
}

// A neck is mostly left blank or hatched, so little of the drawing counts there.
cv::Mat1f with_necks(const cv::Mat1f& light, const Scene& scene, double unit) {
  cv::Mat1b necks = cv::Mat1b::zeros(light.size());
  for (const FaceParts& face : scene.faces) {
    const Bust bust = bust_of(face, light.size());
    necks = necks | (bust.neck & ~bust.oval);
  }
  const cv::Mat1f own = 0.5 * cv::min(blurred(light, 1.5 * unit), 0);
  return light +
         cv::Mat1f(neck_light(scene) + own - light).mul(shares_of(blurred(necks, 1.5 * unit)));
}

// Teeth are left as bare paper. They curve away into the shadow at the mouth's corners.
cv::Mat1f teeth_light(const cv::Mat1f& light, const Scene& scene) {
  const cv::Mat1b teeth = scene.regions == kTeeth;
  cv::Mat1f shadow = cv::Mat1f::zeros(light.size());
  for (const FaceParts& face : scene.faces) {
    const cv::Point2f left = face.mouth_top.front();
    const cv::Point2f across = face.mouth_top.back() - left;
    const cv::Rect box = cv::boundingRect(face.lips) & cv::Rect({}, light.size());
    for (int i = 0; i < box.area(); ++i) {
      const cv::Point at = box.tl() + cv::Point(i % box.width, i / box.width);
      const float aside = 2 * (cv::Point2f(at) - left).dot(across) / (across.dot(across) + 1) - 1;
      shadow(at) = 1.3F * smoothstep(0.2F, 1, std::abs(aside));
    }
  }
  return cv::min(0.8 * (light - cv::mean(light, teeth)), 0.1) - shadow;
}

// Lightly drawn hair is fair.
cv::Vec3f hair_as_drawn(const Scene& scene) {
  const float fairness = smoothstep(
      55, 235,
      static_cast<float>(percentile(blurred(scene.grey, scene.layout.unit_on(scene.layout.fine)),
                                    0.5, scene.regions == kHair)));
  return cv::Vec3f(28, 24, 22) * (1 - fairness) + cv::Vec3f(196, 168, 128) * fairness;
}

struct Colours {
  cv::Vec3f skin;
  cv::Vec3f hair;
  cv::Vec3f iris;
};

// Shadows on skin and hair are more saturated than their lights.
cv::Vec3f lit(const cv::Vec3f& colour, float light, const cv::Vec3f& tint = {}) {
  const cv::Vec3f power =
      light < 0 ? cv::Vec3f(0.92F, 1.03F, 1.06F) : cv::Vec3f(0.75F, 0.92F, 1.1F);
  // The sheen is the lamp's own colour, and shows most on what is dark.
  const float sheen = std::clamp(light, 0.F, 0.5F) * std::max(0.F, 70 - 0.4F * colour[1]);
  cv::Vec3f result;
  for (int c = 0; c < 3; ++c) {
    const float level = colour[c] * std::exp(power[c] * light + tint[c]) + sheen;
    result[c] = level < 225 ? level : 255 - 900 / (level - 195);
  }
  return result;
}

cv::Vec3f mixed(const cv::Vec3f& from, const cv::Vec3f& to, float share) {
  return from + (to - from) * share;
}

// `colour` at a lightness that lies `share` of the way to that of `drawn`.
cv::Vec3f as_light_as(const cv::Vec3f& colour, const cv::Vec3f& drawn, float share) {
  const cv::Vec3f grey(0.3F, 0.59F, 0.11F);
  return colour * (1 + share * (drawn.dot(grey) / (colour.dot(grey) + 1) - 1));
}

}  // namespace

cv::Mat3b likeness_of(const Scene& scene, const cv::Mat1f& estimate, const PhotoOptions& options) {
  const Layout& layout = scene.layout;
  const double unit = layout.unit_on(layout.fine);
  const Colours colours{
      options.skin.value_or(kMiddlingSkin),
      options.hair ? cv::Vec3f(*options.hair) : hair_as_drawn(scene),
      options.eyes.value_or(
          kMiddlingIris *
          std::min(1.F, 0.3F + lightness(options.skin.value_or(kMiddlingSkin)) / 220))};
  const Parts parts = parts_in(scene, unit);
  const Complexion lent = complexion_of(scene, options, colours.skin);
  constexpr float kBelowTheHighlights = 0.6F;
  const cv::Mat1b cheeks =
      cheeks_of(layout.fine, layout.faces_on(layout.fine), kBelowTheHighlights);
  cv::Mat1f drawn;
  cv::log(cv::max(estimate, 0) + 5, drawn);
  const double need = need_of_averages(scene, options);
  cv::Mat1f light = skin_light(drawn - cv::mean(drawn, cheeks), lent, parts, need, unit);
  light = with_necks(light - cv::mean(light, cheeks), scene, unit);
  const cv::Scalar cheek_tint = cv::mean(lent.tint, cheeks);
  const cv::Mat3f tints = 0.45 * (lent.tint - cheek_tint);
  const cv::Mat1f strands = strands_of(scene, parts.hair);
  // Hair lies in shadow beside the face and the neck.
  const cv::Mat1f shade = blurred(parts.skin, 6 * unit);
  const auto iris_light = static_cast<float>(cv::mean(light, scene.regions == kIris)[0]);
  const auto white_light = static_cast<float>(cv::mean(light, scene.regions == kEyeWhite)[0]);
  const cv::Vec3f white = cv::Vec3f(1, 0.93F, 0.9F) * (95 + 0.4F * lightness(colours.skin));
  const cv::Vec3f ivory = kIvory * (150 + 0.4F * lightness(colours.skin));
  const cv::Mat1f on_teeth = teeth_light(light, scene);
  const auto as_drawn = static_cast<float>(std::lerp(0.9, 0.2, need));
  const float whites_as_drawn = as_drawn * smoothstep(70, 150, lightness(colours.skin));
  const auto hair_light = static_cast<float>(cv::mean(light, scene.regions == kHair)[0]);
  // At its rim, what is light in the hair is the paper or the skin beside it.
  const cv::Mat1f deep_in_hair = blurred(parts.hair.mul(shares_of(scene.mask)), 3 * unit);
  const cv::Mat1f cloth =
      0.25 * blurred(estimate, unit) +
      0.5 * weighted_blur(estimate, cv::max(shares_of(scene.mask) - parts.skin - parts.hair, 1e-3),
                          5 * unit);
  const cv::Mat1f figure = shares_of(blurred(scene.mask, 0.9 * unit));

  cv::Mat3b photo(layout.fine);
  parallel_for(photo.rows, [&](int y) {
    const cv::Vec3f studio =
        kStudio * (1.03F - 0.1F * static_cast<float>(y) / static_cast<float>(photo.rows));
    for (int x = 0; x < photo.cols; ++x) {
      cv::Vec3f colour = kClothes * cloth(y, x);
      const float level = light(y, x);
      if (parts.skin(y, x) > 0.002F && figure(y, x) > 0) {
        cv::Vec3f skin = lit(colours.skin, level, tints(y, x) * lent.weight(y, x));
        skin = mixed(
            skin, colours.hair * 0.7F,
            (options.hair ? 0.5F : 0.15F) * parts.brows(y, x) * smoothstep(-0.2F, -0.9F, level));
        skin = mixed(skin,
                     as_light_as(white * std::exp(std::min(0.3F, 0.8F * (level - white_light))),
                                 skin, whites_as_drawn),
                     0.8F * parts.whites(y, x));
        if (parts.teeth(y, x) > 0)
          skin = mixed(skin, lit(ivory, on_teeth(y, x)), 0.9F * parts.teeth(y, x));
        if (parts.irises(y, x) > 0)
          skin = mixed(
              skin,
              as_light_as(colours.iris * std::exp(std::min(0.5F, 1.1F * (level - iris_light)) -
                                                  0.15F - 1.8F * parts.pupils(y, x)),
                          skin, options.eyes ? 0 : as_drawn),
              parts.irises(y, x));
        colour = mixed(colour, skin,
                       std::min(1.F, parts.skin(y, x) / std::max(1e-3F, 1 - parts.hair(y, x))));
      }
      if (parts.hair(y, x) > 0.01F && figure(y, x) > 0) {
        // Where hair meets skin, the dark strokes are the hair.
        const float share = parts.hair(y, x);
        const float sheen = 2 * smoothstep(0.7F, 1, deep_in_hair(y, x));
        const float edge = 4 * share * parts.skin(y, x);
        colour = mixed(
            colour,
            lit(colours.hair, 0.85F * strands(y, x) - 0.1F - 0.2F * shade(y, x) +
                                  0.6F * as_drawn * std::min(level - hair_light, sheen)),
            std::clamp(share + 0.5F * edge * (smoothstep(-0.2F, -1, level) - 0.6F), 0.F, 1.F));
      }
      photo(y, x) = mixed(studio, colour, smoothstep(0.25F, 0.9F, figure(y, x)));
    }
  });
  return photo;
}

}  // namespace facesketch
