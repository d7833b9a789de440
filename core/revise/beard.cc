// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/beard.h"

#include "core/revise/ageing.h"
#include "core/revise/look.h"
#include "core/revise/strands.h"

namespace facesketch::revise {
namespace {

const cv::Rect2f kBeardArea(-1.75F, -0.25F, 3.5F, 2.9F);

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
  const cv::Point2f mouth = seen[site_index(kUpperLipBottom, 0)];
  return [mouth, sheet, waves = sheet.noise(0.2F, 2)](cv::Point2f point) {
    const cv::Point2f from_mouth = point - mouth;
    const float on_lip =
        smoothstep(0.15F, 0, from_mouth.y) * smoothstep(0.6F, 0.4F, std::abs(from_mouth.x));
    const float sideways =
        on_lip * std::clamp(3.5F * from_mouth.x, -0.9F, 0.9F) -
        (1 - on_lip) * 0.35F * from_mouth.x * smoothstep(-0.5F, 0.4F, from_mouth.y) +
        0.12F * sample(waves, sheet.pixel(point));
    return cv::Point2f(sideways, 1) / std::hypot(sideways, 1.F);
  };
}

}  // namespace

Glaze grown_beard(const Sitter& sitter, const Revision& revision, cv::Mat1f& matte) {
  constexpr float kLightBlur = 0.09F;
  constexpr float kFairest = 0.7F;  // fair hair on the face is darker than the cheeks
  const Look& look = sitter.look;
  const Sheet sheet = sitter.sheet(kBeardArea, 128, 300);
  const BeardStyle& style = revision.beard == Beard::kStubble ? kStubble : kGrown;
  cv::Mat1f density = density_of(revision.beard, sheet, sitter.seen);
  if (revision.beard == Beard::kStubble)
    density = density.mul(sheet.mask(jaw_of(sitter.seen), 0.015F));
  const cv::Mat1f off_lips = 1 - sheet.mask(lips_of(sitter.seen), 0.012F, -0.015F);
  const Lay lay = beard_lay(sheet, sitter.seen);
  const float grey = revision.beard_colour ? 0 : 0.85F * greying(revision);
  cv::Vec3f colour =
      look.hair * std::min(1.F, kFairest * lightness(look.cheeks) / (lightness(look.hair) + 1));
  if (revision.age_before() > kCohortAges[3]) colour = look.hair;
  if (revision.beard_colour) colour = *revision.beard_colour;

  Glaze glaze(sheet);
  cv::Mat1f cover;
  if (sitter.drawn) {
    const float paper = lightness(look.cheeks);
    const float darkness =
        std::clamp((paper - lightness(colour)) / (paper - lightness(look.ink) + 1), 0.3F, 1.F) *
        (1 - 0.6F * grey);
    glaze.cover(on_tooth(density.mul(off_lips) * (0.4F * style.shadow * darkness), sheet),
                look.ink);
    cover = glaze.paint(grow_strands(sheet, density * darkness, style.drawn, lay,
                                     [&](cv::Point2f, cv::RNG&) { return look.ink; }),
                        off_lips, true);
  } else {
    // The hair is lit as the skin under it is.
    const cv::Mat1f face = sheet.mask(jaw_of(sitter.seen), 0, -0.04F).mul(off_lips);
    const cv::Mat1f light =
        weighted_blur(lightness_of(sitter.on(sheet)), face + 0.02, kLightBlur * sheet.scale) /
        (lightness(look.cheeks) + 1);
    const cv::Mat1f tufts = sheet.noise(0.1F, 3);
    const cv::Vec3f white = grey_hair(sitter);
    const Tint tint = [&](cv::Point2f point, cv::RNG& random) {
      const cv::Point2f at = sheet.pixel(point);
      const float lit = sample(light, at) * (1 + 0.12F * sample(tufts, at));
      if (random.uniform(0.F, 1.F) < grey) return white * (lit * random.uniform(0.7F, 1.25F));
      const float glint = std::pow(random.uniform(0.F, 1.F), 6.F) * 0.35F;
      return (colour * random.uniform(0.55F, 1.2F) + (look.cheeks + white) * (glint / 2)) * lit;
    };
    const cv::Mat1f shadow =
        cv::Mat1f(sheet.blur(density.mul(density), 0.02F)).mul(off_lips) * style.shadow;
    glaze.cover(shadow, (colour + (white * 0.6F - colour) * grey) * 0.7F);
    cover = glaze.paint(grow_strands(sheet, density, style.photo, lay, tint), off_lips, false);
  }
  matte = cv::max(matte, cv::min(kHeadSheet.taken_from(sheet, cover) * 1.5, 1));
  return glaze;
}

}  // namespace facesketch::revise
