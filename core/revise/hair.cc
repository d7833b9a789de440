// SPDX-License-Identifier: GPL-3.0-or-later
// Greying: the hair loses its colour, and grey strands are painted along it.
#include <opencv2/imgproc.hpp>

#include "core/marks/orientation.h"
#include "core/revise/ageing.h"
#include "core/revise/look.h"
#include "core/revise/strands.h"

namespace facesketch::revise {
namespace {

constexpr float kYoungHair = 0.3F;  // of the grey's lightness

constexpr Growth kGreyStrands{.per_area = 1500,
                              .length = 0.3F,
                              .width = 0.006F,
                              .opacity = 0.55F,
                              .scatter = 0.1F,
                              .curl = 0.2F};
constexpr Growth kErasedStrands{.per_area = 330,
                                .length = 0.3F,
                                .width = 0.014F,
                                .opacity = 0.75F,
                                .scatter = 0.1F,
                                .curl = 0.2F};

// Along the strands that the picture shows, by its structure tensor; combed where it shows none.
Lay lay_of(const cv::Mat1f& grey, const cv::Mat1f& hair, const Sheet& sheet) {
  constexpr float kLock = 0.06F;
  constexpr float kFaintestStrand = 6;
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Sobel(grey, across, CV_32F, 1, 0);
  cv::Sobel(grey, down, CV_32F, 0, 1);
  cv::Mat2f doubled;
  cv::merge(std::vector<cv::Mat>{(down.mul(down) - across.mul(across)).mul(hair),
                                 -2 * across.mul(down).mul(hair)},
            doubled);
  return [doubled = cv::Mat2f(sheet.blur(doubled, kLock)), sheet](cv::Point2f point) {
    const cv::Point2f usual = combed(point);
    return halved(sample(doubled, sheet.pixel(point)) +
                  kFaintestStrand *
                      cv::Vec2f(usual.x * usual.x - usual.y * usual.y, 2 * usual.x * usual.y));
  };
}

// How much of each pixel is hair. Near the mask's edge that is told by colour, or the skin and
// background between the hairs would be lightened to a halo.
cv::Mat1f hair_cover(const cv::Mat3f& picture, const cv::Mat3f& locks, const cv::Mat1f& hair,
                     const cv::Mat1f& inside, const Sheet& sheet) {
  constexpr float kLeastContrast = 25 * 25;
  constexpr float kEdgeWidth = 0.03F;
  constexpr double kSurroundings = 0.06;
  constexpr float kLeastByColour = 0.15F;
  constexpr float kOutsideMask = 0.03F;
  constexpr float kInsideMask = 0.45F;
  const cv::Mat1f near = sheet.blur(hair, kEdgeWidth);
  cv::Mat1f outside;
  cv::pow(1 - near, 6, outside);
  const cv::Mat3f around = weighted_blur(picture, outside, kSurroundings * sheet.scale);
  cv::Mat1f cover(hair.size());
  for (int y = 0; y < cover.rows; ++y) {
    for (int x = 0; x < cover.cols; ++x) {
      const cv::Vec3f contrast = locks(y, x) - around(y, x);
      const float by_colour =
          ((picture(y, x) - around(y, x)).dot(contrast) + kLeastContrast * hair(y, x)) /
          (contrast.dot(contrast) + kLeastContrast);
      const float edge = smoothstep(kLeastByColour, 1, by_colour) *
                         smoothstep(kOutsideMask, kInsideMask, near(y, x));
      cover(y, x) = edge + (1 - edge) * inside(y, x);
    }
  }
  return cover;
}

// Takes each lock towards a colour by `share`. Well `inside` the hair, the picture's own strands
// are strengthened with it, as far as its noise allows.
void relight(Glaze& glaze, const cv::Mat3b& picture, const cv::Mat3f& locks, const cv::Mat1f& share,
             const cv::Mat1f& inside, const cv::Vec3f& wanted, float usual) {
  constexpr float kMostGain = 2.6F;
  constexpr float kKeptShade = 0.5F;
  constexpr float kLightestShade = 1.2F;
  cv::Mat3f gain(locks.size());
  cv::Mat3f offset(locks.size());
  for (int y = 0; y < locks.rows; ++y) {
    for (int x = 0; x < locks.cols; ++x) {
      const cv::Vec3f& own = locks(y, x);
      const float shade =
          std::min(std::pow((lightness(own) + 10) / (usual + 14), kKeptShade), kLightestShade);
      const cv::Vec3f change = (wanted * shade - own) * share(y, x);
      const float more =
          std::min(change[1] / (own[1] + 4), (kMostGain - 1) * share(y, x)) * inside(y, x);
      const cv::Vec3f strand = cv::Vec3f(picture(y, x)) - own;
      const cv::Vec3f tinge = strand - cv::Vec3f::all(strand[1]);
      gain(y, x) = cv::Vec3f::all(1 + more);
      offset(y, x) = change - own * more - tinge * ((1 + more) * share(y, x) * inside(y, x));
    }
  }
  glaze.multiply(gain);
  glaze.add(offset);
}

// The share of the hair's colour that going back in years restores.
float regained(const Sitter& sitter, const Revision& revision) {
  constexpr float kGreyWarmth = 0.2F;  // red less blue, as a share of red
  constexpr float kColouredWarmth = 0.35F;
  constexpr float kHaste = 1.5F;
  const cv::Vec3f& colour = sitter.look.hair;
  const float is_grey =
      smoothstep(kColouredWarmth, kGreyWarmth, (colour[0] - colour[2]) / (colour[0] + 1)) *
      smoothstep(kYoungHair, 2 * kYoungHair, lightness(colour) / grey_hair(sitter)[1]);
  return is_grey *
         std::min(1.F, kHaste * (grey_at(revision.age_before()) - grey_at(revision.age_after())));
}

// Grey strands are lit as the hair under them is, and are lighter the more of them there are.
Tint grey_tint(const Sitter& sitter, const Sheet& sheet, const cv::Mat1f& grey, float share) {
  constexpr float kLightBlur = 0.02F;
  static constexpr float kDarkestShade = 0.55F;
  static constexpr float kLightestShade = 1.15F;
  constexpr float kDarkestStrand = 0.35F;
  constexpr float kLightestStrand = 1.4F;
  constexpr float kAtFirst = 0.45F;
  constexpr float kWithAge = 0.55F;
  return [=, light = cv::Mat1f(sheet.blur(grey, kLightBlur)), white = grey_hair(sitter),
          usual = lightness(sitter.look.hair)](cv::Point2f point, cv::RNG& random) {
    const float shade = std::sqrt((sample(light, sheet.pixel(point)) + 10) / (usual + 10));
    return white *
           (std::clamp(shade, kDarkestShade, kLightestShade) *
            random.uniform(kDarkestStrand, kLightestStrand) * (kAtFirst + kWithAge * share));
  };
}

// Around the hair and the brows.
Sheet hair_sheet(const Sitter& sitter, const cv::Mat1f& brows) {
  constexpr double kFaintest = 0.02;
  const cv::Point margin(4, 4);
  const cv::Rect box = cv::boundingRect(sitter.hair + brows > kFaintest);
  return sitter.sheet(
      {.area = {kHeadSheet.in_frame(box.tl() - margin), kHeadSheet.in_frame(box.br() + margin)},
       .coarsest = 64,
       .finest = 200});
}

}  // namespace

float grey_at(int age) {
  constexpr float kFirstGrey = 32;  // years
  constexpr float kGreyest = 82;
  constexpr float kMostGrey = 0.92F;
  return kMostGrey * smoothstep(kFirstGrey, kGreyest, static_cast<float>(age));
}

float greying(const Revision& revision) {
  const float before = grey_at(revision.age_before());
  return std::max(0.F, (grey_at(revision.age_after()) - before) / (1 - before));
}

// A faded print has no true grey, so the hair takes a little of the cast of the cheeks.
cv::Vec3f grey_hair(const Sitter& sitter) {
  constexpr float kBaseLevel = 105;
  constexpr float kFromCheeks = 0.36F;
  constexpr float kCast = 0.13F;
  const Look& look = sitter.look;
  if (sitter.drawn) return look.cheeks;
  const float level = kBaseLevel + kFromCheeks * lightness(look.cheeks);
  return cv::Vec3f::all(level) + (look.cheeks - cv::Vec3f::all(lightness(look.cheeks))) * kCast;
}

Glaze aged_hair(const Sitter& sitter, const Revision& revision) {
  constexpr float kStreakSize = 0.3F;
  constexpr float kStreakiness = 0.25F;
  constexpr double kErasedTone = 0.4;
  constexpr float kLockSize = 0.07F;
  constexpr float kNearEdge = 0.7F;  // of a lock that is hair
  constexpr float kWellInside = 0.97F;
  constexpr double kEdgeWeight = 0.02;
  constexpr float kInStrands = 0.4F;  // of the greying, at first
  constexpr float kUnderStrands = 0.85F;
  constexpr float kBrowSoftness = 0.02F;
  constexpr float kBrowShare = 0.3F;
  constexpr float kGreyBrows = 0.42F;  // of grey hair plus the cheeks
  const cv::Mat1f brows = sitter.brows_on(kHeadSheet, kBrowSoftness);
  const Sheet sheet = hair_sheet(sitter, brows);
  const cv::Mat3b picture = sitter.on(sheet);
  const cv::Mat1f hair = cv::min(cv::max(sheet.taken_from(kHeadSheet, sitter.hair), 0), 1);
  const cv::Mat1f grey = lightness_of(picture);
  const float usual = lightness(sitter.look.hair);
  const cv::Vec3f white = grey_hair(sitter);
  const float share = greying(revision);
  const cv::Mat1f streaks = cv::min(
      cv::max(share + sheet.noise(kStreakSize, 1) * (kStreakiness * share * (1 - share)), 0), 1);
  const Lay lay = lay_of(grey, hair.mul(hair), sheet);
  Glaze glaze(sheet);
  if (sitter.drawn) {
    glaze.cover(hair.mul(streaks) * kErasedTone, white);
    glaze.paint(grow_strands(sheet, streaks.mul(hair), kErasedStrands, lay,
                             [&](cv::Point2f, cv::RNG&) { return white; }),
                hair, false);
    return glaze;
  }

  const cv::Mat1f inside = ramped(sheet.blur(hair, kLockSize), kNearEdge, kWellInside);
  const cv::Mat3f locks = weighted_blur(cv::Mat3f(picture), inside + kEdgeWeight * hair.mul(hair),
                                        kLockSize * sheet.scale);
  const cv::Mat1f cover = hair_cover(picture, locks, hair, inside, sheet);
  if (share == 0) {
    // What colour it was is not known, so hair that is grey only darkens.
    relight(glaze, picture, locks, cover * regained(sitter, revision), cover,
            sitter.look.hair * kYoungHair, usual);
    return glaze;
  }
  relight(glaze, picture, locks, cover.mul(streaks) * (1 - kInStrands * (1 - share * share)),
          inside, white * kUnderStrands, usual);
  glaze.paint(grow_strands(sheet, streaks.mul(cover), kGreyStrands, lay,
                           grey_tint(sitter, sheet, grey, share)),
              cover, false);
  glaze.cover(cv::Mat1f(sheet.taken_from(kHeadSheet, brows)) * (kBrowShare * share),
              (white + sitter.look.cheeks) * kGreyBrows);
  return glaze;
}

}  // namespace facesketch::revise
