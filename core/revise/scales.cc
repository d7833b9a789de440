// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/scales.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/revise/population.h"

namespace facesketch::revise {
namespace {

using Point = cv::Point2f;

bool is_one_of(const Moving& m, std::initializer_list<Part> parts) {
  return std::ranges::find(parts, m.site.part) != parts.end();
}

bool is_eye(const Moving& m) {
  return is_one_of(m, {Part::kEyeCorner, Part::kUpperLid, Part::kLowerLid});
}

bool is_mouth(const Moving& m) {
  return is_one_of(m, {Part::kUpperLip, Part::kLowerLip, Part::kLipCorner});
}

// Sites that are not listed stay.
Point by_site(const Moving& m, std::initializer_list<std::pair<int, Point>> movements) {
  const auto* found = std::ranges::find(movements, m.site.name, &std::pair<int, Point>::first);
  return found == movements.end() ? Point() : found->second;
}

// From the average woman to the average man, over the adult ages.
Shape sex_difference(const Population& all) {
  const auto at = [&](int step) {
    return all.cohorts[cohort_number(step, true)].shape -
           all.cohorts[cohort_number(step, false)].shape;
  };
  return (at(kYoungAdults) + at(kMiddleAged)) * 0.5;
}

Point weight(const Moving& m) {
  if (m.site.part == Part::kEar) return {0.4F, 0};
  // clang-format off
  return by_site(m, {{kEarTopRoot, {0.25F, 0}}, {kFaceSide, {0.45F, 0}}, {kEarLobeRoot, {0.7F, 0}},
                     {kBelowEar, {0.95F, 0.1F}}, {kJawAngle, {1.1F, 0.25F}}, {kJawSide, {1.1F, 0.45F}},
                     {kJowl, {0.95F, 0.6F}}, {kChinSide, {0.7F, 0.65F}}, {kChinCorner, {0.35F, 0.6F}},
                     {kChin, {0, 0.6F}}, {kCheekApple, {0.3F, 0}}, {kCheekHollow, {0.35F, 0.1F}},
                     {kBelowMouthCorner, {0.3F, 0.2F}}, {kNeckSide, {1.3F, 0.3F}},
                     {kNeckBase, {1.1F, 0}}});
  // clang-format on
}

Point masculinity(const Moving& m) {
  constexpr float kThickerNeck = 0.08F;
  if (m.site.part == Part::kNeck) return {kThickerNeck, 0};
  const Shape movements = with_followers(sex_difference(m.population));
  return Half{movements, m.site.side}[m.site.name];
}

float measure_masculinity(const Half& half, const Population& all) {
  const cv::Mat difference(sex_difference(all), true);
  return static_cast<float>(difference.dot(cv::Mat(mesh_of(half.shape))));
}

Point smile(const Moving& m) {
  if (m.site.part == Part::kLowerLid) return {0, -0.12F};
  if (is_mouth(m)) {
    const float out = m.at.x / m.half[kMouthCorner].x;
    return {0.6F * out, -out * out};
  }
  // clang-format off
  return by_site(m, {{kSmileFold, {0.6F, -0.7F}}, {kCheekHollow, {0.4F, -0.5F}},
                     {kCheekApple, {0.15F, -0.35F}}, {kBelowMouthCorner, {0.2F, -0.3F}},
                     {kNoseWing, {0.12F, -0.12F}}});
  // clang-format on
}

Point face_width(const Moving& m) {
  const float out = std::min(m.at.x, m.half[kFaceSide].x);
  if (is_one_of(m, {Part::kOval, Part::kEar, Part::kSkull})) return {out, 0};
  return {is_one_of(m, {Part::kCheek, Part::kHairline, Part::kNeck}) ? 0.45F * out : 0, 0};
}

// The mouth goes down whole, and the nose is left to its own scale.
Point face_length(const Moving& m) {
  const float nose = m.half[kNoseBase].y;
  const auto below_nose = [&](float y) {
    return std::max(0.F, y - nose) / (m.half[kChin].y - nose);
  };
  if (is_mouth(m)) return {0, below_nose(m.half[kUpperLipBottom].y)};
  if (is_one_of(m, {Part::kHairline, Part::kSkull})) return {0, 0.3F * m.at.y};
  if (m.site.part == Part::kNeck) return {0, 0.4F};
  return {0, is_one_of(m, {Part::kOval, Part::kCheek}) ? below_nose(m.at.y) : 0};
}

Point jaw_width(const Moving& m) {
  // clang-format off
  return by_site(m, {{kEarLobeRoot, {0.1F, 0}}, {kBelowEar, {0.5F, 0}}, {kJawAngle, {0.95F, 0}},
                     {kJawSide, {1, 0}}, {kJowl, {0.85F, 0}}, {kChinSide, {0.65F, 0}},
                     {kChinCorner, {0.35F, 0}}, {kBelowMouthCorner, {0.25F, 0}},
                     {kEarLobe, {0.3F, 0}}, {kNeckSide, {0.3F, 0}}});
  // clang-format on
}

Point chin_length(const Moving& m) {
  // clang-format off
  return by_site(m, {{kChin, {0, 1}}, {kChinCorner, {0, 0.95F}}, {kChinSide, {0, 0.7F}},
                     {kJowl, {0, 0.4F}}, {kJawSide, {0, 0.15F}}, {kChinBoss, {0, 0.6F}}});
  // clang-format on
}

Point cheekbones(const Moving& m) {
  // clang-format off
  return by_site(m, {{kEarTopRoot, {0.25F, 0}}, {kFaceSide, {0.6F, 0}}, {kEarLobeRoot, {0.65F, 0}},
                     {kBelowEar, {0.35F, 0}}, {kCheekbone, {0.6F, -0.4F}}, {kCheekApple, {0.7F, -0.8F}},
                     {kCheekHollow, {-0.2F, -0.4F}}, {kEarTop, {0.4F, 0}}, {kEarRim, {0.6F, 0}},
                     {kEarLobe, {0.4F, 0}}});
  // clang-format on
}

Point hairline(const Moving& m) {
  return by_site(
      m, {{kHairlineMiddle, {0, -1}}, {kHairlineCorner, {0, -1}}, {kHairlineSide, {0, -0.6F}}});
}

Point ear_size(const Moving& m) {
  if (m.site.part != Part::kEar) return {};
  const Point root = (m.half[kFaceSide] + m.half[kEarLobeRoot]) / 2;
  return {2 * m.site.offset.x, m.at.y - root.y};
}

Point eye_spacing(const Moving& m) { return {is_eye(m) ? 1.F : 0, 0}; }

Point eye_size(const Moving& m) { return is_eye(m) ? m.at - m.half.eye() : Point(); }

Point eye_tilt(const Moving& m) {
  const Point from_middle = eye_size(m);
  return {from_middle.y, -from_middle.x};
}

// The upper lid does most of it.
Point eye_opening(const Moving& m) {
  if (!is_one_of(m, {Part::kUpperLid, Part::kLowerLid})) return {};
  const Point inner = m.half[kInnerCanthus];
  const Point along = m.half[kOuterCanthus] - inner;
  const auto below_corners = static_cast<float>(along.cross(m.at - inner) / cv::norm(along));
  return {0, below_corners * (m.site.part == Part::kUpperLid ? 1 : 0.7F)};
}

Point brow_height(const Moving& m) {
  if (!is_one_of(m, {Part::kBrowTop, Part::kBrowBottom})) return {};
  return {0, m.half[kBrowUnderside].y - m.half[kUpperLidMiddle].y};
}

Point brow_thickness(const Moving& m) {
  const float thickness = m.half[kBrowUnderside].y - m.half[kBrowPeak].y;
  if (m.site.part == Part::kBrowTop) return {0, -0.6F * thickness};
  return {0, m.site.part == Part::kBrowBottom ? 0.4F * thickness : 0};
}

Point nose_width(const Moving& m) {
  const bool bridge = m.at.y < m.half[kNoseBase].y / 2;
  return {m.site.part == Part::kNose ? m.at.x * (bridge ? 0.5F : 1) : 0, 0};
}

// The tip and the wings go down whole.
Point nose_length(const Moving& m) {
  return {0, m.site.part == Part::kNose ? std::min(m.at.y, m.half[kNoseWing].y) - m.half[kNasion].y
                                        : 0};
}

Point mouth_width(const Moving& m) {
  return is_mouth(m) ? Point(m.at.x, 0) : by_site(m, {{kSmileFold, {0.15F, 0}}});
}

Point lip_fullness(const Moving& m) {
  constexpr std::array<std::array<int, 2>, 6> kOuterAndInner = {
      {{0, 13}, {37, 82}, {40, 80}, {17, 14}, {84, 87}, {91, 88}}};
  for (const auto& [outer, inner] : kOuterAndInner) {
    if (m.site.name == outer) return {0, m.at.y - m.half[inner].y};
  }
  return {};
}

template <int Name>
float outwards(const Half& half, const Population& /*all*/) {
  return half[Name].x;
}

template <int Top, int Bottom>
float height(const Half& half, const Population& /*all*/) {
  return half[Bottom].y - half[Top].y;
}

}  // namespace

const std::array<Scale, kScales>& scales() {
  using enum ScaleGroup;
  using All = const Population&;
  static const std::array<Scale, kScales> all = {{
      {"weight", N_("Weight"), N_("Thinner or heavier"), kWholeFace, weight, outwards<kJawAngle>},
      {"masculinity", N_("Masculinity"), N_("More feminine or more masculine"), kWholeFace,
       masculinity, measure_masculinity},
      {"smile", N_("Smile"), N_("Sterner or more smiling"), kWholeFace, smile,
       height<kMouthCorner, kUpperLipBottom>},
      {"face-width", N_("Face width"), N_("A narrower or a wider face"), kOutline, face_width,
       outwards<kFaceSide>},
      {"face-length", N_("Face length"), N_("A shorter or a longer face"), kOutline, face_length,
       height<kGlabella, kChin>},
      {"jaw-width", N_("Jaw width"), N_("A narrower or a wider jaw"), kOutline, jaw_width,
       outwards<kJawSide>},
      {"chin-length", N_("Chin length"), N_("A shorter or a longer chin"), kOutline, chin_length,
       height<kLowerLipBottom, kChin>},
      {"cheekbones", N_("Cheekbones"), N_("Flatter or more prominent cheekbones"), kOutline,
       cheekbones, outwards<kCheekApple>},
      {"hairline", N_("Hairline"), N_("A lower or a higher hairline"), kOutline, hairline, nullptr,
       0.09F},
      {"ear-size", N_("Ear size"), N_("Smaller or larger ears"), kOutline, ear_size, nullptr,
       0.08F},
      {"eye-spacing", N_("Eye spacing"), N_("Eyes closer together or wider apart"), kEyes,
       eye_spacing, [](const Half& half, All) { return half.eye().x; }},
      {"eye-size", N_("Eye size"), N_("Smaller or larger eyes"), kEyes, eye_size,
       [](const Half& half, All) { return half[kOuterCanthus].x - half[kInnerCanthus].x; }},
      {"eye-tilt", N_("Eye tilt"), N_("The outer corners lower or higher"), kEyes, eye_tilt,
       height<kOuterCanthus, kInnerCanthus>},
      {"eye-opening", N_("Eye opening"), N_("Narrowed or wide open eyes"), kEyes, eye_opening,
       height<kUpperLidMiddle, kLowerLidMiddle>},
      {"brow-height", N_("Brow height"), N_("Lower or higher eyebrows"), kEyes, brow_height,
       height<kBrowUnderside, kUpperLidMiddle>},
      {"brow-thickness", N_("Brow thickness"), N_("Thinner or thicker eyebrows"), kEyes,
       brow_thickness, nullptr, 0.2F},
      {"nose-width", N_("Nose width"), N_("A narrower or a wider nose"), kNoseAndMouth, nose_width,
       outwards<kNoseWing>},
      {"nose-length", N_("Nose length"), N_("A shorter or a longer nose"), kNoseAndMouth,
       nose_length, height<kNasion, kNoseBase>},
      {"mouth-width", N_("Mouth width"), N_("A narrower or a wider mouth"), kNoseAndMouth,
       mouth_width, outwards<kMouthCorner>},
      {"lip-fullness", N_("Lip fullness"), N_("Thinner or fuller lips"), kNoseAndMouth,
       lip_fullness,
       [](const Half& half, All all) {
         return height<kUpperLipTop, kUpperLipBottom>(half, all) +
                height<kLowerLipTop, kLowerLipBottom>(half, all);
       }},
  }};
  return all;
}

Shape pattern_of(const Scale& scale, const Shape& frontal, const Population& population) {
  Shape movements;
  for (const Site& site : sites()) {
    const Half half{frontal, site.side};
    const Point movement = scale.pattern({site, half, half[site.name], population});
    movements.emplace_back(movement.x * static_cast<float>(site.side), movement.y);
  }
  return movements;
}

float measure_of(const Scale& scale, const Shape& frontal, const Population& population) {
  return (scale.measure({frontal, -1}, population) + scale.measure({frontal, 1}, population)) / 2;
}

Shape with_followers(Shape movements) {
  constexpr float kNeckFollows = 0.6F;
  while (movements.size() < sites().size()) {
    const Site& site = sites()[movements.size()];
    const float share = site.part == Part::kShoulders ? 0
                        : site.part == Part::kNeck    ? kNeckFollows
                                                      : 1;
    movements.push_back(movements[site_index(site.landmark, site.side)] * share);
  }
  return movements;
}

}  // namespace facesketch::revise
