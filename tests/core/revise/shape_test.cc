// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/reshape.h"
#include "core/revise/spline.h"
#include "core/revise/variations.h"
#include "tests/support/support.h"

namespace facesketch::revise {
namespace {

Sitter usual_sitter() {
  Sitter sitter{};
  sitter.seen = sitter.frontal = with_outer_sites(population().usual);
  return sitter;
}

double furthest_apart(const Shape& a, const Shape& b) { return cv::norm(a, b, cv::NORM_INF); }

Revision scaled_by(const std::string& text) {
  ReviseOptions options;
  parse_options(option_table(options), text);
  return options.revision;
}

TEST(ReviseShape, APlantedPoseIsRecovered) {
  const Population& all = population();
  const float yaw = 0.4F;
  const Pose planted{
      cv::Matx22f(1.1F * std::cos(yaw), 0, 0, 1.1F), {0.1F, -0.2F}, {1.1F * std::sin(yaw), 0}};
  const Shape seen = planted.seen(all.usual, all.depths);
  EXPECT_LT(
      furthest_apart(fit_pose(seen, all.usual, all.depths).frontal(seen, all.depths), all.usual),
      0.01);
}

TEST(ReviseShape, EachScaleRaisesItsOwnMeasureEvenlyOnBothSides) {
  const Sitter sitter = usual_sitter();
  for (int i = 0; i < kScales; ++i) {
    const Scale& scale = scales()[i];
    Revision revision;
    revision.scales[i] = 2;
    const Shape shape = reshaped(sitter, revision);
    EXPECT_GT(furthest_apart(shape, sitter.seen), 0.01) << scale.name;
    EXPECT_LT(furthest_apart(shape, symmetrical(shape)), 1e-4) << scale.name;
    if (scale.measure == nullptr) continue;
    EXPECT_GT(measure_of(scale, shape, population()), measure_of(scale, sitter.seen, population()))
        << scale.name;
  }
}

TEST(ReviseShape, AFeaturesScaleMovesNoOtherFeature) {
  const Sitter sitter = usual_sitter();
  const std::map<std::string, std::vector<Part>> parts = {
      {"nose-width", {Part::kNose}},
      {"nose-length", {Part::kNose}},
      {"eye-spacing", {Part::kEyeCorner, Part::kUpperLid, Part::kLowerLid}},
      {"brow-height", {Part::kBrowTop, Part::kBrowBottom}},
      {"lip-fullness", {Part::kUpperLip, Part::kLowerLip}},
      {"hairline", {Part::kHairline}},
      {"ear-size", {Part::kEar}}};
  for (const auto& [name, own] : parts) {
    const Shape shape = reshaped(sitter, scaled_by("--set " + name + "=2"));
    for (size_t i = 0; i < shape.size(); ++i) {
      if (std::ranges::count(own, sites()[i].part) > 0) continue;
      EXPECT_LT(cv::norm(shape[i] - sitter.seen[i]), 1e-5) << name << " moves " << sites()[i].name;
    }
  }
}

TEST(ReviseShape, NoMixOfSettingsTurnsALidOrALipOver) {
  const Sitter sitter = usual_sitter();
  cv::RNG random(28);
  for (int round = 0; round < 200; ++round) {
    Revision revision{.age_from = random.uniform(kYoungest, kOldest),
                      .age_to = random.uniform(kYoungest, kOldest),
                      .caricature = random.uniform(-2., 2.)};
    for (double& value : revision.scales) value = random.uniform(-kMostDeviations, kMostDeviations);
    const Shape shape = reshaped(sitter, revision);
    const Half half{shape, round % 2 == 0 ? -1 : 1};
    for (const auto& column :
         {std::vector<int>{kBrowPeak, kBrowUnderside, kUpperLidMiddle, kLowerLidMiddle},
          {kNoseBase, kUpperLipTop, kUpperLipBottom, kLowerLipBottom}}) {
      EXPECT_TRUE(std::ranges::is_sorted(column, {}, [&](int name) { return half[name].y; }))
          << round;
    }
  }
}

TEST(ReviseShape, AChildsFaceGrowsLongerAndItsNeckThicker) {
  const Sitter sitter = usual_sitter();
  const Shape grown = reshaped(sitter, {.age_from = 4, .age_to = 25});
  const auto length = [](const Half& half) { return half[kChin].y - half.eye().y; };
  EXPECT_GT(length({grown, 1}), 1.05 * length({sitter.seen, 1}));
  EXPECT_GT((Half{grown, 1}[kNeckSide].x), (Half{sitter.seen, 1}[kNeckSide].x) + 0.05);
}

TEST(ReviseShape, TheSplinePassesThroughItsPoints) {
  const Sheet sheet{{-1, -1, 2, 2}, 20};
  const Shape points = {sheet.in_frame({5, 5}), sheet.in_frame({30, 8}), sheet.in_frame({20, 33})};
  const Shape values = {{0.1F, 0}, {0, -0.2F}, {0, 0}};
  const cv::Mat2f field = spline_through(points, values, sheet);
  EXPECT_LT(furthest_apart({field(5, 5), field(8, 30), field(33, 20)}, values), 0.001);
}

TEST(ReviseShape, VariationsSurroundTheChoiceAndKeepAllElse) {
  const Revision centre = scaled_by("--set nose-width=1 --set smile=2 --beard full");
  const std::vector<Revision> variations = variations_of(centre, 8, spread_after(3), 1);
  EXPECT_EQ(variations, variations_of(centre, 8, spread_after(3), 1));
  EXPECT_NE(variations, variations_of(centre, 8, spread_after(3), 2));
  for (int scale = 0; scale < kScales; ++scale) {
    double sum = 0;
    for (const Revision& one : variations) sum += one.scales[scale];
    EXPECT_NEAR(sum / 8, centre.scales[scale], 0.06);
  }
  EXPECT_EQ(variations[5].beard, Beard::kFull);
  EXPECT_NE(variations[5].scales, centre.scales);
}

}  // namespace
}  // namespace facesketch::revise
