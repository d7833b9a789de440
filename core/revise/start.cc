// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/start.h"

#include <opencv2/imgproc.hpp>

#include "core/convert/convert.h"
#include "core/revise/ageing.h"
#include "core/revise/reshape.h"
#include "core/revise/spline.h"
#include "core/revise/strands.h"

namespace facesketch::revise {
namespace {

const Sheet kPortraitSheet{kBustSheet.area, 160};
const cv::Vec3f kAverageCheeks(214, 178, 156);
const cv::Vec3f kAverageHair(125, 102, 84);
const cv::Vec3f kGreyerHair(65, 85, 100);  // added once all of it is grey
const cv::Vec3f kPlainCloth = cv::Vec3f::all(150);

// 1 where the margin of votes is positive, with a clean edge.
cv::Mat1f majority(const cv::Mat1f& margin) {
  constexpr float kSmoothness = 0.04F;
  constexpr float kUndecided = 0.04F;
  return ramped(kPortraitSheet.blur(margin, kSmoothness), -kUndecided, kUndecided);
}

// Averaging leaves no ears and a weak jaw, so those are put in.
void outline_head(Glaze& glaze, const Shape& shape, const cv::Mat1f& skin) {
  const cv::Vec3f shade = kAverageCheeks * 0.35F;
  Strokes lines;
  for (const int side : {-1, 1}) {
    const Half half{shape, side};
    // clang-format off
    lines.push_back(tapered(line_through(half, {{kFaceSide}, {kEarLobeRoot}, {kBelowEar}, {kJawAngle}, {kJawSide}, {kJowl},
                                                {kChinSide}, {kChinCorner}, {kChin}, {kChinCorner, -0.5F}}), 0.035F, 0.5F, shade));
    lines.push_back(tapered(line_through(half, {{kEarTopRoot, 0.04F, 0.08F}, {kEarTop, -0.06F, 0.13F}, {kEarRim, -0.09F, 0.02F},
                                                {kEarLobe, -0.05F, -0.2F}}), 0.035F, 0.5F, shade));
    // clang-format on
  }
  for (Stroke& line : lines) line.softness = 0.6F;
  glaze.paint(lines, skin, false);
}

cv::Point2f from_crown(cv::Point2f point) {
  const cv::Point2f falling = point - cv::Point2f(-0.35F, -1.9F);
  const cv::Point2f direction =
      combed(point) + falling * (smoothstep(0, -1, point.y) * 1.2F / cv::norm(falling));
  return direction / (cv::norm(direction) + 1e-6);
}

// What the sketch is drawn from. Hair and clothes are as plain as can be, since no witness gave
// them.
cv::Mat3b average_portrait(int age, Sex sex) {
  constexpr Growth kHair{.per_area = 900,
                         .length = 0.35F,
                         .width = 0.014F,
                         .opacity = 0.7F,
                         .scatter = 0.12F,
                         .curl = 0.15F};
  constexpr float kMoreHair = 1.5F;  // some of the faces are bald, or wear hats
  constexpr double kLeastPerson = 0.55;
  constexpr double kHairsLead = 0.1;
  const Population& all = population();
  const Sheet& sheet = kPortraitSheet;
  const Shape usual = with_outer_sites(all.usual);
  Sitter adult{};
  adult.seen = adult.frontal = with_outer_sites(all.shape_at(kUsualAge, sex));
  const Shape shape = reshaped(adult, {.age_to = age, .sex = sex});
  enum { kSkinShare, kClothShare, kHairShare };
  std::vector<cv::Mat1f> parts;
  cv::split(bent(all.bust_at(kCohortAges[kYoungAdults], sex == Sex::kFemale ? sex : Sex::kMale),
                 kBustSheet, usual, shape, sheet),
            parts);
  const cv::Mat1f face = sheet.mask(face_of(shape), 0.006F);
  cv::Mat1f ears = cv::Mat1f::zeros(sheet.size());
  for (const int side : {-1, 1}) {
    ears += sheet.mask(line_through({shape, side}, {{kEarTopRoot, -0.05F, 0.08F},
                                                    {kEarTop, -0.06F, 0.03F},
                                                    {kEarRim, -0.03F},
                                                    {kEarLobe, -0.02F, -0.08F},
                                                    {kBelowEar, -0.03F}}),
                       0.006F);
  }
  const cv::Mat1f person =
      cv::max(majority(parts[kSkinShare] + parts[kClothShare] + parts[kHairShare] - kLeastPerson),
              cv::Mat(cv::min(face + ears, 1)));
  const cv::Mat1f hair = majority(kMoreHair * parts[kHairShare] -
                                  cv::max(parts[kSkinShare], parts[kClothShare]) - kHairsLead)
                             .mul(person)
                             .mul(1 - sheet.mask(jaw_of(shape), 0.01F));
  const std::vector<Place> collar = {{kBreastbone, 0, -0.42F},   {kBreastbone, 0.5F, -0.56F},
                                     {kNeckSide, -0.02F, 0.05F}, {kNeckSide, 0.4F, -0.25F},
                                     {kNeckSide, 3, 0},          {kNeckSide, 3, 3}};
  const cv::Mat1f cloth = sheet.mask(outline_through(shape, collar), 0.008F).mul(person);

  cv::Mat1f relief;
  cv::exp(bent(all.log_skin_at(age, sex), kSkinSheet, usual, shape, sheet), relief);
  cv::Mat3f gain;
  cv::cvtColor(relief, gain, cv::COLOR_GRAY2RGB);
  Glaze glaze(sheet);
  glaze.cover(cv::Mat1f::ones(sheet.size()), kAverageCheeks);
  glaze.multiply(gain);
  outline_head(glaze, shape, person);
  glaze.cover(cloth, kPlainCloth);
  glaze.cover(1 - person, cv::Vec3f::all(255));
  const cv::Vec3f colour = kAverageHair + kGreyerHair * grey_at(age);
  glaze.cover(hair, colour);
  glaze.paint(grow_strands(sheet, hair, kHair, from_crown,
                           [&](cv::Point2f, cv::RNG& random) {
                             return colour * random.uniform(0.5F, 1.45F);
                           }),
              cv::min(cv::Mat1f(sheet.blur(hair, 0.05F)) * 3, 1), false);
  cv::Mat3b portrait(sheet.size(), cv::Vec3b::all(255));
  glaze.lay_over(portrait, {portrait, {}, transformed(sheet.from_frame(), kFrameEyes)});
  constexpr int kRim = 4;  // which a glaze leaves bare
  return portrait(cv::Rect(kRim, kRim, portrait.cols - 2 * kRim, portrait.rows - 2 * kRim)).clone();
}

}  // namespace

cv::Mat3b average_drawing(int age, Sex sex, const Synthesiser& synthesiser, cv::Size size) {
  const cv::Mat3b portrait = average_portrait(age, sex);
  const cv::Size fitted = fitted_into(portrait.size(), size);
  const cv::Rect whole({}, portrait.size());
  cv::Mat drawing = flatten(convert({portrait}, synthesiser).render({whole, fitted}));
  if (drawing.channels() == 1) cv::cvtColor(drawing, drawing, cv::COLOR_GRAY2RGB);
  cv::Mat3b page(size, drawing.at<cv::Vec3b>(0, 0));
  drawing.copyTo(page(cv::Rect(cv::Point(size - fitted) / 2, fitted)));
  return page;
}

}  // namespace facesketch::revise
