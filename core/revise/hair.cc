// SPDX-License-Identifier: GPL-3.0-or-later
// Greying: the hair loses its colour, and grey strands are painted along it.
#include <opencv2/imgproc.hpp>

#include "core/marks/orientation.h"
#include "core/revise/ageing.h"
#include "core/revise/look.h"
#include "core/revise/strands.h"

namespace facesketch::revise {
namespace {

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
  const cv::Mat1f near = sheet.blur(hair, 0.03F);
  cv::Mat1f outside;
  cv::pow(1 - near, 6, outside);
  const cv::Mat3f around = weighted_blur(picture, outside, 0.06 * sheet.scale);
  cv::Mat1f cover(hair.size());
  for (int y = 0; y < cover.rows; ++y) {
    for (int x = 0; x < cover.cols; ++x) {
      const cv::Vec3f contrast = locks(y, x) - around(y, x);
      const float by_colour =
          ((picture(y, x) - around(y, x)).dot(contrast) + kLeastContrast * hair(y, x)) /
          (contrast.dot(contrast) + kLeastContrast);
      const float edge = smoothstep(0.15F, 1, by_colour) * smoothstep(0.03F, 0.45F, near(y, x));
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
  cv::Mat3f gain(locks.size());
  cv::Mat3f offset(locks.size());
  for (int y = 0; y < locks.rows; ++y) {
    for (int x = 0; x < locks.cols; ++x) {
      const cv::Vec3f& own = locks(y, x);
      const float shade =
          std::min(std::pow((lightness(own) + 10) / (usual + 14), kKeptShade), 1.2F);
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

}  // namespace

float grey_at(int age) { return 0.92F * smoothstep(32, 82, static_cast<float>(age)); }

float greying(const Revision& revision) {
  const float before = grey_at(revision.age_before());
  return std::max(0.F, (grey_at(revision.age_after()) - before) / (1 - before));
}

// A faded print has no true grey, so there it takes the cast of the darkest shadow.
cv::Vec3f grey_hair(const Sitter& sitter) {
  const Look& look = sitter.look;
  if (sitter.drawn) return look.cheeks;
  const float level = 105 + 0.36F * lightness(look.cheeks);
  return cv::Vec3f::all(level) + (look.cheeks - cv::Vec3f::all(lightness(look.cheeks))) * 0.13F;
}

Glaze aged_hair(const Sitter& sitter, const Revision& revision) {
  constexpr float kLockSize = 0.07F;
  constexpr float kBrowShare = 0.3F;
  constexpr float kInStrands = 0.4F;  // of the greying, at first
  constexpr float kUnderStrands = 0.85F;
  constexpr float kYoungHair = 0.3F;  // of the grey's lightness
  const cv::Mat1f brows = kHeadSheet.mask(brow_of({sitter.seen, -1}), 0.02F) +
                          kHeadSheet.mask(brow_of({sitter.seen, 1}), 0.02F);
  const cv::Rect box = cv::boundingRect(sitter.hair + brows > 0.02);
  const cv::Point margin(4, 4);
  const Sheet sheet = sitter.sheet(
      {kHeadSheet.in_frame(box.tl() - margin), kHeadSheet.in_frame(box.br() + margin)}, 64, 200);
  const cv::Mat3b picture = sitter.on(sheet);
  const cv::Mat1f hair = cv::min(cv::max(sheet.taken_from(kHeadSheet, sitter.hair), 0), 1);
  const cv::Mat1f grey = lightness_of(picture);
  const float usual = lightness(sitter.look.hair);
  const cv::Vec3f white = grey_hair(sitter);
  const float share = greying(revision);
  const cv::Mat1f streaks =
      cv::min(cv::max(share + sheet.noise(0.3F, 1) * (0.25F * share * (1 - share)), 0), 1);
  const Lay lay = lay_of(grey, hair.mul(hair), sheet);
  Glaze glaze(sheet);
  if (sitter.drawn) {
    glaze.cover(hair.mul(streaks) * 0.4, white);
    glaze.paint(grow_strands(sheet, streaks.mul(hair), kErasedStrands, lay,
                             [&](cv::Point2f, cv::RNG&) { return white; }),
                hair, false);
    return glaze;
  }

  cv::Mat1f inside = sheet.blur(hair, kLockSize).clone();
  for (float& value : inside) value = smoothstep(0.7F, 0.97F, value);
  const cv::Mat3f locks =
      weighted_blur(cv::Mat3f(picture), inside + 0.02 * hair.mul(hair), kLockSize * sheet.scale);
  const cv::Mat1f cover = hair_cover(picture, locks, hair, inside, sheet);
  if (share == 0) {
    // What colour it was is not known, so hair that is grey only darkens.
    const cv::Vec3f& colour = sitter.look.hair;
    const float is_grey = smoothstep(0.35F, 0.2F, (colour[0] - colour[2]) / (colour[0] + 1)) *
                          smoothstep(kYoungHair, 2 * kYoungHair, usual / white[1]);
    const float undone =
        is_grey *
        std::min(1.F, 1.5F * (grey_at(revision.age_before()) - grey_at(revision.age_after())));
    relight(glaze, picture, locks, cover * undone, cover, colour * kYoungHair, usual);
    return glaze;
  }
  relight(glaze, picture, locks, cover.mul(streaks) * (1 - kInStrands * (1 - share * share)),
          inside, white * kUnderStrands, usual);
  const cv::Mat1f light = sheet.blur(grey, 0.02F);
  const Tint tint = [&](cv::Point2f point, cv::RNG& random) {
    const float shade = std::sqrt((sample(light, sheet.pixel(point)) + 10) / (usual + 10));
    return white * (std::clamp(shade, 0.55F, 1.15F) * random.uniform(0.35F, 1.4F) *
                    (0.45F + 0.55F * share));
  };
  glaze.paint(grow_strands(sheet, streaks.mul(cover), kGreyStrands, lay, tint), cover, false);
  glaze.cover(cv::Mat1f(sheet.taken_from(kHeadSheet, brows)) * (kBrowShare * share),
              (white + sitter.look.cheeks) * 0.42F);
  return glaze;
}

}  // namespace facesketch::revise
