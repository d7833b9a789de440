// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/reshape.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"

namespace facesketch::revise {
namespace {

// The mesh understates how a child's face differs from an adult's, as it does every difference.
// With this gain, the generated children measure about as adults once they are aged.
constexpr double kGrowthGain = 1.3;

// Only a part of what is unusual in a child lasts, so the best guess is a little nearer the
// average.
constexpr float kOutgrown = 0.3F;

// The face grows under a skull that stays, which covers background and bares none.
constexpr float kEnlargement = 0.08F;

struct BySex {
  float female;
  float male;

  [[nodiscard]] float of(Sex sex) const {
    if (sex == Sex::kUnknown) return (female + male) / 2;
    return sex == Sex::kMale ? male : female;
  }
};

// From 0 to 1. A hairline that is near the head's outline would push that out with it.
float room_to_recede(const Half& half, cv::Point2f at) {
  constexpr float kScant = 0.1F;
  constexpr float kAmple = 0.6F;
  const std::vector skull = {Half{half.shape, 0}[kCrown],
                             half[kCrownSide],
                             half[kSkullCorner],
                             half[kSkullSide],
                             half[kFaceSide],
                             cv::Point2f(-1, 0)};
  return smoothstep(kScant, kAmple,
                    static_cast<float>(std::abs(cv::pointPolygonTest(skull, at, true))));
}

// What the mesh does not reach: the face outgrows the skull, the neck and shoulders fill out, and
// later the hair recedes and the ears lengthen.
cv::Point2f outer_ageing(const Site& site, const Half& half, const Revision& revision) {
  constexpr float kDeclinesFrom = 20;  // years
  constexpr BySex kBuild{0.7F, 1.3F};
  constexpr BySex kRecession{0.06F, 0.3F};
  constexpr float kRecessionInMiddle = 0.7F;
  constexpr float kLowerHairline = 0.05F;
  constexpr float kThickerNeck = 0.09F;
  constexpr float kLongerNeck = 0.08F;
  constexpr float kBroaderShoulders = 0.2F;
  const cv::Point2f longer_lobe(0.02F, 0.08F);
  const cv::Point2f at = half[site.name];
  const float grown = growth_of(revision);
  const auto decline_at = [&](int age) {
    return smoothstep(kDeclinesFrom, kOldest, static_cast<float>(age));
  };
  const float declined = decline_at(revision.age_after()) - decline_at(revision.age_before());
  const float build = grown * kBuild.of(revision.sex);
  const float receded = declined * kRecession.of(revision.sex);
  switch (site.part) {
    case Part::kSkull:
      return at * (-kEnlargement * grown);
    case Part::kHairline:
      return {0, kLowerHairline * grown - receded * (site.side == 0 ? kRecessionInMiddle : 1) *
                                              room_to_recede(half, at)};
    case Part::kEar:
      return site.name == kEarLobe ? longer_lobe * declined : cv::Point2f();
    case Part::kNeck:
      return {kThickerNeck * build, kLongerNeck * grown};
    case Part::kShoulders:
      return {kBroaderShoulders * build, kLongerNeck * grown};
    default:
      return {};
  }
}

Shape ageing(const Shape& frontal, const Revision& revision) {
  const auto shape_at = [&](int age) {
    const Shape young =
        population().shape_at(std::min(age, kCohortAges[kYoungAdults]), Sex::kUnknown);
    return population().shape_at(age, revision.sex) + young * (kGrowthGain - 1);
  };
  Shape movements =
      with_followers(shape_at(revision.age_after()) - shape_at(revision.age_before()));
  for (size_t i = mesh_sites(); i < movements.size(); ++i) {
    const Site& site = sites()[i];
    const cv::Point2f more = outer_ageing(site, {frontal, site.side}, revision);
    movements[i] += cv::Point2f(more.x * static_cast<float>(site.side), more.y);
  }
  return movements + frontal * (kEnlargement * growth_of(revision));
}

// What differs from the average, which a caricature adds to (Brennan, 1985). What is lopsided is
// mostly pose, and is left alone.
Shape distinctive(const Shape& frontal, const Revision& revision) {
  const Shape own = symmetrical(mesh_of(frontal));
  return with_followers(own - population().shape_at(revision.age_before(), revision.sex));
}

// There are no teeth to show behind lips that part, so they keep their gap.
void keep_mouth(const Shape& before, Shape& after) {
  constexpr std::array<std::array<int, 3>, 3> kUpperLowerAndOuter = {
      {{13, 14, 17}, {82, 87, 84}, {80, 88, 91}}};
  for (const int side : {-1, 1}) {
    for (const auto& [upper, lower, outer] : kUpperLowerAndOuter) {
      const auto gap = [&, top = upper, bottom = lower](const Shape& shape) {
        return Half{shape, side}[bottom].y - Half{shape, side}[top].y;
      };
      const float excess = gap(after) - gap(before);
      after[site_index(lower, side)].y -= excess;
      after[site_index(outer, side)].y -= excess;
    }
  }
}

// However the changes add up, no site passes the one above or below it, which would fold the
// picture.
void keep_order(const Shape& before, Shape& after) {
  constexpr float kLeastShare = 0.3F;
  // clang-format off
  constexpr std::array<std::array<int, 2>, 26> kYieldingAndFirm = {{
      {161, 163}, {160, 144}, {159, 145}, {158, 153}, {157, 154},  // the lids
      {46, 33}, {53, 160}, {52, 159}, {65, 158}, {55, 133},        // the brows
      {70, 46}, {63, 53}, {105, 52}, {66, 65}, {107, 55},
      {0, 13}, {37, 82}, {40, 80}, {17, 14}, {84, 87}, {91, 88},   // the lips
      {kNoseBase, kUpperLipTop}, {kNostril, 37},
      {kHairlineMiddle, kCrown}, {kHairlineCorner, kCrownSide}, {kHairlineSide, kCrownSide}}};
  // clang-format on
  const auto keep = [&](int yielding, int firm) {
    const float gap = before[yielding].y - before[firm].y;
    const float nearest = after[firm].y + kLeastShare * gap;
    float& y = after[yielding].y;
    y = gap < 0 ? std::min(y, nearest) : std::max(y, nearest);
  };
  for (const int side : {-1, 1}) {
    for (const auto& [yielding, firm] : kYieldingAndFirm) {
      keep(site_index(yielding, side), site_index(firm, side));
    }
    for (const int name : {kHairlineMiddle, kHairlineCorner, kHairlineSide}) {
      keep(site_index(name, side), site_index(kBrowPeak, side));
    }
  }
}

bool belongs_to(const Feature& feature, const Site& site) {
  return (feature.side == 0 || feature.side == site.side) &&
         std::ranges::count(feature.parts, site.part) +
                 std::ranges::count(feature.sites, site.name) >
             0;
}

}  // namespace

float growth_of(const Revision& revision) {
  constexpr int kGrownUp = 19;
  const auto growth_at = [&](int age) {
    return static_cast<float>(std::log(1.0 * std::min(age, kGrownUp) / kYoungest) /
                              std::log(1.0 * kGrownUp / kYoungest));
  };
  return growth_at(revision.age_after()) - growth_at(revision.age_before());
}

Shape reshaped(const Sitter& sitter, const Revision& revision) {
  const Population& all = population();
  const float grown = growth_of(revision);
  Shape shape =
      sitter.frontal + ageing(sitter.frontal, revision) +
      distinctive(sitter.frontal, revision) * (revision.caricature - kOutgrown * std::abs(grown));
  const Shape unscaled = shape;
  for (int i = 0; i < kScales; ++i) {
    if (revision.scales[i] == 0) continue;
    shape =
        shape + pattern_of(scales()[i], unscaled, all) * (revision.scales[i] * all.deviations[i]);
  }
  keep_mouth(sitter.frontal, shape);
  shape = sitter.pose.seen(shape, all.depths);
  for (int i = 0; i < kFeatures; ++i) {
    for (size_t site = 0; site < shape.size(); ++site) {
      if (belongs_to(features()[i], sites()[site])) shape[site] += revision.moves[i];
    }
  }
  keep_order(sitter.seen, shape);
  return shape;
}

}  // namespace facesketch::revise
