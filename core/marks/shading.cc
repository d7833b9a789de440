// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/shading.h"

#include <cmath>

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/layers.h"
#include "core/marks/eye_marks.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

constexpr float kBlackest = 0.035F;  // the least share of paper left bare

// The photo as an artist sees it: lit skin is bare paper, and the shadows keep their depth. The
// broad shadows of a face are lifted, as by a reflector, since they age it.
cv::Mat1f photo_light(const Scene& scene, const Study& study) {
  constexpr float kPaperLevel = 255 * kLevelledCheeks * 0.99F;
  constexpr float kFill = 0.3F;
  const cv::Size grid = study.lies.size();
  const cv::Mat1b grey = resized(scene.grey, study.size);
  const cv::Mat1f skin = shares_of(resized(scene.regions == kSkin, grid));
  const cv::Mat1f broad = weighted_blur(cv::Mat1f(cv::Mat1b(resized(scene.grey, grid))), skin,
                                        9 * study.feature / study.point);
  cv::Mat1f gain;
  cv::pow(cv::min((broad + 10) / kPaperLevel, 1), -kFill, gain);
  gain = resized(1 + cv::Mat1f(gain - 1).mul(blurred(skin, 2)), study.size);
  const cv::Mat1f shade =
      resized(skin_shading(resized(scene.tone, scene.layout.coarse), scene.skin), study.size);
  const cv::Mat1f own = resized(blurred(skin, 1.5), study.size);
  cv::Mat1f light(study.size);
  parallel_for(light.rows, [&](int y) {
    for (int x = 0; x < light.cols; ++x) {
      // White clothes and hair keep a little of their folds.
      const float level = static_cast<float>(grey(y, x)) * gain(y, x) /
                          std::lerp(1.12F * kPaperLevel, kPaperLevel, own(y, x));
      const float bare = level < 0.85F ? level
                                       : 1 - 0.15F * smoothstep(1.25F, 0.85F, level) *
                                                 smoothstep(1.25F, 0.85F, level);
      light(y, x) = std::lerp(kBlackest, 1.F, bare) * shade(y, x);
    }
  });
  return light;
}

// The estimate, with the tones that are too fine for its sheet taken from the photo.
cv::Mat1f estimated_light(const Study& study, const Estimate& estimate, const Hand& hand) {
  constexpr float kFineShare = 0.7F;
  const cv::Mat1f coarse =
      cv::Mat1f(estimate.initial[0]) + hand.detail * (cv::Mat1f(estimate.detail) - kNeutral);
  cv::Mat1f light;
  cv::resize(coarse, light, study.size, 0, 0, cv::INTER_CUBIC);
  cv::Mat1f seen;
  const cv::Mat1f tone = study.tone;
  cv::resize(resized(tone, coarse.size()), seen, study.size, 0, 0, cv::INTER_CUBIC);
  return (light + kFineShare * (tone - seen)) / 255;
}

cv::Mat1f presence_of(const Study& study, const Hand& hand) {
  const cv::Size grid = scaled(study.lies.size(), 0.5);
  cv::Mat1f presence = cv::Mat1f::ones(hand.fade > 0 ? grid : study.size);
  if (hand.fade == 0) return presence;
  // The edge is ragged along the hatching.
  cv::Mat1f ragged(scaled(grid, 0.2));
  cv::RNG(1).fill(ragged, cv::RNG::UNIFORM, -1, 1);
  ragged = blurred(resized(ragged, grid), 1.5);
  const cv::Size2f size = grid;
  std::vector<Eyes> heads;
  for (const Eyes& head : study.heads)
    heads.push_back(transformed(resizing(study.size, grid), head));
  presence.forEach([&](float& value, const int* at) {
    const cv::Point2f place(cv::Point(at[1], at[0]));
    value = heads.empty() ? smoothstep(1.02F - 0.25F * hand.fade, 1 - 0.6F * hand.fade,
                                       place.y / size.height + 0.05F * ragged(at))
                          : 0;
    for (const Eyes& head : heads) {
      const auto distance = static_cast<float>(eye_distance(head));
      const cv::Point2f gap = (place - between(head)) / distance;
      // At the least fade it ends at the picture's edge, and at the most just below the chin.
      const float edge = std::clamp((size.height - between(head).y) / distance, 2.6F, 30.F);
      const float end = std::lerp(1.15F * edge, std::min(0.92F * edge, 3.8F), std::sqrt(hand.fade));
      const float away = gap.y + 0.5F * hand.fade * gap.x * gap.x / end * smoothstep(0, 2, gap.y) +
                         0.06F * end * ragged(at);
      value = std::max(value, smoothstep(end, std::max(1.9F, 0.6F * end), away));
    }
  });
  return resized(presence, study.size);
}

// Away from the heads an artist presses less, which keeps a dark suit from outweighing the sitter.
cv::Mat1f blackest_of(const Study& study) {
  constexpr float kOnClothes = 0.2F;
  cv::Mat1f blackest(scaled(study.lies.size(), 0.25));
  const cv::Matx23d sheet_from_grid = resizing(blackest.size(), study.size);
  blackest.forEach([&](float& value, const int* at) {
    const cv::Point2f place = transformed(sheet_from_grid, cv::Point(at[1], at[0]));
    double away = study.heads.empty() ? 2.5 : INFINITY;
    for (const Eyes& head : study.heads)
      away = std::min(away, cv::norm(place - between(head)) / eye_distance(head));
    value = kOnClothes * smoothstep(1.2F, 3.6F, static_cast<float>(away)) *
            (1 - 0.6F * study.at(study.hair, place));
  });
  return resized(blackest, study.size);
}

// What is light in an eye or a mouth is paper, however dark the skin around it.
cv::Mat1f whites_of(const Study& study) {
  cv::Mat1b whites = cv::Mat1b::zeros(study.size);
  whites.setTo(200, study.regions == kTeeth);
  whites = blurred(whites, study.feature);
  for (const FaceParts& face : study.faces) {
    for (const EyeParts& eye : face.sides) {
      const float trust = eye_trust(study, face, eye);
      const cv::Rect box =
          cv::boundingRect(enclosed(eye.upper_lid, eye.lower_lid)) & cv::Rect({}, study.size);
      const auto lightest =
          static_cast<float>(percentile(study.tone(box), 0.85, study.regions(box) == kEyeWhite));
      for (int y = box.y; y < box.br().y; ++y) {
        for (int x = box.x; x < box.br().x; ++x) {
          if (study.regions(y, x) != kEyeWhite) continue;
          whites(y, x) = cv::saturate_cast<uint8_t>(
              185 * trust * smoothstep(0.3F * lightest, 0.9F * lightest + 1, study.tone(y, x)));
        }
      }
      const Catchlight glint = catchlight_of(study, face, eye);
      cv::circle(whites, glint.centre * 16, cvRound(glint.radius * 16), 255 * trust, cv::FILLED,
                 cv::LINE_AA, 4);
    }
  }
  return blurred(shares_of(whites), 0.5 * study.feature);
}

// A colour is the paper partly covered by the purest pigment that gives it. This sets the light to
// the share of paper that is left, and returns that pigment.
cv::Mat3b local_colours(const Scene& scene, const Study& study, const cv::Mat1f& whites,
                        cv::Mat1f& light) {
  constexpr float kSaturation = 0.88F;
  constexpr float kDeepestPigment = 0.12F;
  const cv::Size size = scaled(study.size, std::min(1.0, 0.6 / study.feature));
  const cv::Mat3f colours = cv::Mat3b(blurred(resized(scene.colour, size), 1.1));
  const cv::Mat1f reduced = resized(light, size);
  const cv::Mat1f neutral = resized(whites, size);
  cv::Mat3b pigments(size);
  cv::Mat1f kept(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const cv::Vec3f colour = colours(y, x) + cv::Vec3f::all(8);
      const float most = std::max({colour[0], colour[1], colour[2]});
      const float grey = colour.dot({0.3F, 0.59F, 0.11F}) / most;
      // A pure colour is lighter than its grey level, and the palest skin still has some.
      const float brightest = std::min(1.F, std::pow(reduced(y, x), 1.12F) / std::pow(grey, 0.55F));
      const float strength = kSaturation * (1 - neutral(y, x)) *
                             std::lerp(1.F, 0.62F, smoothstep(0.6F, 1, reduced(y, x)));
      cv::Vec3f wanted;
      for (int c = 0; c < 3; ++c) wanted[c] = brightest * std::pow(colour[c] / most, strength);
      const float cover = std::clamp(
          (1 - std::min({wanted[0], wanted[1], wanted[2]})) / (1 - kDeepestPigment), 1e-3F, 0.97F);
      pigments(y, x) = 255 * (cv::Vec3f::all(1) - (cv::Vec3f::all(1) - wanted) / cover);
      kept(y, x) = (1 - cover) / std::max(reduced(y, x), 0.01F);
    }
  });
  light = cv::min(light.mul(resized(kept, study.size)), 1);
  return pigments;
}

cv::Mat1f lights_of(const Scene& scene, const Study& study, const cv::Mat1f& whites) {
  const cv::Mat1f grey = cv::Mat1b(blurred(resized(scene.grey, study.size), 1.5 * study.feature));
  const cv::Mat1f around = weighted_blur(grey, study.mask, 25 * study.feature);
  const cv::Mat1b skin = resized(scene.skin, study.size);
  cv::Mat1f lights(study.size);
  parallel_for(lights.rows, [&](int y) {
    for (int x = 0; x < lights.cols; ++x) {
      const float level = grey(y, x) + 0.35F * (grey(y, x) - around(y, x));
      // On dark skin only the glints are white.
      const float first = std::lerp(215.F, 178.F, smoothstep(80, 170, skin(y, x)));
      lights(y, x) = 0.95F * smoothstep(first, first + 65, level) + 1.2F * whites(y, x);
    }
  });
  return lights.mul(study.mask);
}

}  // namespace

cv::Mat1b bare_levels(const cv::Mat1f& density) {
  cv::Mat1f bare;
  cv::exp(-cv::max(density, 0), bare);
  return cv::Mat1f(255 * bare);
}

Shading shading_of(const Scene& scene, const Study& study, const Estimate& estimate,
                   const Hand& hand) {
  const Medium& medium = hand.medium;
  const bool from_photo = hand.photo_share > 0;
  cv::Mat1f photo;
  cv::Mat1f blackest;
  cv::Mat1f light;
  cv::Mat1f whites;
  parallel_for(2, [&](int half) {
    if (half == 1) {
      light = estimated_light(study, estimate, hand);
      whites = whites_of(study);
    } else if (from_photo) {
      photo = photo_light(scene, study);
      blackest = blackest_of(study);
    }
  });
  if (from_photo) light = hand.photo_share * photo + (1 - hand.photo_share) * light;
  light += (1 - light).mul(whites);
  light = cv::min(cv::max(light, kBlackest), 1);

  Shading shading{.density = {}, .presence = presence_of(study, hand)};
  if (medium.local_colour) shading.colours = local_colours(scene, study, whites, light);
  if (medium.heightened) shading.lights = lights_of(scene, study, whites).mul(shading.presence);
  if (hand.draws_lights()) light = 1 + kBlackest - 0.85 * light.mul(light);
  // The estimate is faded at the outline and away from the heads already.
  cv::Mat lifted =
      1 - cv::max(cv::Mat(study.mask),
                  cv::Mat(cv::min(
                      (3 - 5 * hand.photo_share) * blurred(study.mask, 3 * study.feature), 1)));
  if (from_photo) lifted = cv::max(cv::Mat(hand.photo_share * blackest), lifted);
  light += (1 - light).mul(lifted);
  cv::log(cv::min(light, 1), shading.density);
  shading.density = cv::abs(shading.density);
  if (medium.contrast != 1) cv::pow(shading.density + 1e-6, medium.contrast, shading.density);
  shading.density =
      shading.density.mul(shading.presence.mul(shading.presence),
                          medium.depth * hand.darkness * std::min(1.F, hand.hatching));
  return shading;
}

}  // namespace facesketch
