// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/beard.h"

#include "core/revise/ageing.h"
#include "core/revise/look.h"
#include "core/revise/strands.h"

namespace facesketch::revise {
namespace {

const SheetRange kBeardSheet{{-1.75F, -0.25F, 3.5F, 2.9F}, 128, 300};

struct BeardStyle {
  Growth photo;
  Growth drawn;
  float shadow;  // how far the skin below is hidden
};

// clang-format off
constexpr BeardStyle kStubble{
    {.per_area = 7000, .length = 0.022F, .width = 0.0055F, .opacity = 0.6F, .scatter = 0.4F},
    {.per_area = 2000, .length = 0.035F, .width = 0.009F, .opacity = 0.5F, .scatter = 0.3F}, 0.2F};
constexpr BeardStyle kGrown{
    {.per_area = 7000, .length = 0.11F, .width = 0.0055F, .opacity = 0.8F, .scatter = 0.25F, .curl = 0.7F},
    {.per_area = 1250, .length = 0.16F, .width = 0.012F, .opacity = 0.7F, .scatter = 0.14F, .curl = 0.35F}, 0.55F};
// clang-format on

cv::Mat1f patch_of(const Sheet& sheet, const Shape& seen, const std::vector<Place>& places,
                   float softness) {
  return sheet.mask(outline_through(seen, places), softness);
}

// Where the roots are.
cv::Mat1f density_of(Beard beard, const Sheet& sheet, const Shape& seen) {
  // clang-format off
  cv::Mat1f density = patch_of(sheet, seen, {{kNoseBase, 0, 0.045F}, {kNostril, 0, 0.05F}, {kMouthCorner, 0, -0.13F},
      {kMouthCorner, 0.06F, -0.01F}, {kMouthCorner, -0.02F, -0.04F}, {40, 0, -0.025F}, {37, 0, -0.025F}, {kUpperLipTop, 0, -0.04F}}, 0.015F);
  if (beard == Beard::kMoustache) return density;
  const cv::Mat1f rest = beard == Beard::kGoatee
      ? patch_of(sheet, seen, {{kUpperLipBottom}, {kMouthCorner, 0, -0.08F}, {kMouthCorner, 0.1F, 0.05F},
                               {kChinSide, -0.06F, -0.12F}, {kChinCorner, 0, 0}, {kChin, 0, 0.02F}}, 0.03F)
      : patch_of(sheet, seen, {{kUpperLipBottom}, {kMouthCorner, 0.03F, -0.08F}, {kCheekHollow, 0.02F, 0.02F},
                               {kEarLobeRoot, -0.16F, 0.05F}, {kFaceSide, -0.08F, -0.1F}, {kFaceSide, 0.02F, -0.1F}, {kBelowEar, 0.03F},
                               {kJawAngle, 0.04F, 0.02F}, {kJawSide, 0.04F, 0.05F}, {kChinSide, 0.03F, 0.09F}, {kChin, 0, 0.1F}}, 0.05F);
  // Little grows beside the tuft under the lip.
  cv::Mat1f bare = sheet.mask(lips_of(seen), 0.015F, 0.025F);
  for (const int side : {-1, 1}) {
    bare += 0.8 * sheet.mask(line_through({seen, side}, {{84, 0.03F}, {kMouthCorner, -0.02F, 0.04F}, {91, 0.02F, 0.15F}, {84, 0.04F, 0.14F}}), 0.035F);
  }
  // clang-format on
  return cv::max(density, cv::Mat(rest.mul(cv::max(1 - bare, 0))));
}

// Outwards over the lip, and below it down and towards the chin.
Lay beard_lay(const Sheet& sheet, const Shape& seen) {
  constexpr float kWaveLength = 0.2F;
  constexpr float kWaviness = 0.12F;
  constexpr float kSplay = 3.5F;         // of a moustache, by the distance from its middle
  constexpr Ramp kAboveMouth{0.15F, 0};  // eye distances
  constexpr Ramp kOverMouth{0.6F, 0.4F};
  constexpr Ramp kTowardsChin{-0.5F, 0.4F};
  static constexpr float kMostSplay = 0.9F;
  constexpr float kGathering = 0.35F;
  const cv::Point2f mouth = seen[site_index(kUpperLipBottom, 0)];
  return [=, waves = sheet.noise(kWaveLength, 2)](cv::Point2f point) {
    const cv::Point2f from_mouth = point - mouth;
    const float on_lip = kAboveMouth(from_mouth.y) * kOverMouth(std::abs(from_mouth.x));
    const float sideways = on_lip * std::clamp(kSplay * from_mouth.x, -kMostSplay, kMostSplay) -
                           (1 - on_lip) * kGathering * from_mouth.x * kTowardsChin(from_mouth.y) +
                           kWaviness * sample(waves, sheet.pixel(point));
    return cv::Point2f(sideways, 1) / std::hypot(sideways, 1.F);
  };
}

// A beard on its sheet, whatever the medium.
struct BeardPlan {
  Sheet sheet;
  const BeardStyle& style;
  cv::Mat1f density;
  cv::Mat1f off_lips;
  Lay lay;
  cv::Vec3f colour;
  float grey;  // the share of its hairs
};

cv::Vec3f beard_colour_of(const Look& look, const Revision& revision) {
  constexpr float kFairest = 0.7F;  // fair hair on the face is darker than the cheeks
  if (revision.beard_colour) return *revision.beard_colour;
  if (revision.age_before() > kCohortAges[kMiddleAged]) return look.hair;
  return look.hair * std::min(1.F, kFairest * lightness(look.cheeks) / (lightness(look.hair) + 1));
}

BeardPlan plan_beard(const Sitter& sitter, const Revision& revision) {
  constexpr float kJawSoftness = 0.015F;
  constexpr float kLipSoftness = 0.012F;
  constexpr float kOverLips = 0.015F;
  constexpr float kGreying = 0.85F;  // of that of the hair
  const Sheet sheet = sitter.sheet(kBeardSheet);
  const bool stubble = revision.beard == Beard::kStubble;
  cv::Mat1f density = density_of(revision.beard, sheet, sitter.seen);
  if (stubble) density = density.mul(sheet.mask(jaw_of(sitter.seen), kJawSoftness));
  return {.sheet = sheet,
          .style = stubble ? kStubble : kGrown,
          .density = density,
          .off_lips = 1 - sheet.mask(lips_of(sitter.seen), kLipSoftness, -kOverLips),
          .lay = beard_lay(sheet, sitter.seen),
          .colour = beard_colour_of(sitter.look, revision),
          .grey = revision.beard_colour ? 0 : kGreying * greying(revision)};
}

// This and the next return the alpha of the hairs.
cv::Mat1f draw_beard(Glaze& glaze, const BeardPlan& plan, const Look& look) {
  constexpr float kPalest = 0.3F;  // of the way from paper to ink
  constexpr float kGreyLeftOut = 0.6F;
  constexpr float kShading = 0.4F;  // of a photo's shadow
  const float paper = lightness(look.cheeks);
  const float darkness =
      std::clamp((paper - lightness(plan.colour)) / (paper - lightness(look.ink) + 1), kPalest,
                 1.F) *
      (1 - kGreyLeftOut * plan.grey);
  glaze.cover(on_tooth(plan.density.mul(plan.off_lips) * (kShading * plan.style.shadow * darkness),
                       plan.sheet),
              look.ink);
  return glaze.paint(grow_strands(plan.sheet, plan.density * darkness, plan.style.drawn, plan.lay,
                                  [&](cv::Point2f, cv::RNG&) { return look.ink; }),
                     plan.off_lips, true);
}

// The hair is lit as the skin under it is.
cv::Mat1f photograph_beard(Glaze& glaze, const BeardPlan& plan, const Sitter& sitter) {
  constexpr float kWithinJaw = 0.04F;
  constexpr double kWeightOffFace = 0.02;
  constexpr float kLightBlur = 0.09F;
  constexpr float kTuftSize = 0.1F;
  constexpr float kTuftContrast = 0.12F;
  constexpr float kDarkestHair = 0.55F;
  constexpr float kLightestHair = 1.2F;
  constexpr float kDarkestGrey = 0.7F;
  constexpr float kLightestGrey = 1.25F;
  constexpr float kGlintRarity = 6;
  constexpr float kGlint = 0.35F;
  constexpr float kShadowSoftness = 0.02F;
  constexpr float kGreyInShadow = 0.6F;
  constexpr float kShadowLevel = 0.7F;
  const Look& look = sitter.look;
  const Sheet& sheet = plan.sheet;
  const cv::Mat1f face = sheet.mask(jaw_of(sitter.seen), 0, -kWithinJaw).mul(plan.off_lips);
  const cv::Mat1f light = weighted_blur(lightness_of(sitter.on(sheet)), face + kWeightOffFace,
                                        kLightBlur * sheet.scale) /
                          (lightness(look.cheeks) + 1);
  const cv::Mat1f tufts = sheet.noise(kTuftSize, 3);
  const cv::Vec3f white = grey_hair(sitter);
  const Tint tint = [&](cv::Point2f point, cv::RNG& random) {
    const cv::Point2f at = sheet.pixel(point);
    const float lit = sample(light, at) * (1 + kTuftContrast * sample(tufts, at));
    if (random.uniform(0.F, 1.F) < plan.grey)
      return white * (lit * random.uniform(kDarkestGrey, kLightestGrey));
    const float glint = std::pow(random.uniform(0.F, 1.F), kGlintRarity) * kGlint;
    return (plan.colour * random.uniform(kDarkestHair, kLightestHair) +
            (look.cheeks + white) * (glint / 2)) *
           lit;
  };
  const cv::Mat1f shadow =
      cv::Mat1f(sheet.blur(plan.density.mul(plan.density), kShadowSoftness)).mul(plan.off_lips) *
      plan.style.shadow;
  glaze.cover(shadow,
              (plan.colour + (white * kGreyInShadow - plan.colour) * plan.grey) * kShadowLevel);
  return glaze.paint(grow_strands(sheet, plan.density, plan.style.photo, plan.lay, tint),
                     plan.off_lips, false);
}

}  // namespace

Glaze grown_beard(const Sitter& sitter, const Revision& revision, cv::Mat1f& matte) {
  constexpr double kMatteGain = 1.5;
  const BeardPlan plan = plan_beard(sitter, revision);
  Glaze glaze(plan.sheet);
  const cv::Mat1f cover =
      sitter.drawn ? draw_beard(glaze, plan, sitter.look) : photograph_beard(glaze, plan, sitter);
  matte = cv::max(matte, cv::min(kHeadSheet.taken_from(plan.sheet, cover) * kMatteGain, 1));
  return glaze;
}

}  // namespace facesketch::revise
