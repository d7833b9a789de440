// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/parts.h"

#include <algorithm>

#include "core/base/opencv.h"
#include "core/face/iris.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

using Points = std::initializer_list<int>;

// A Catmull-Rom curve through these landmarks.
Outline curve(const Face& face, Points numbers) {
  constexpr int kSteps = 4;
  const int count = static_cast<int>(numbers.size());
  const auto at = [&](int i) {
    return face.landmarks[numbers.begin()[std::clamp(i, 0, count - 1)]];
  };
  Outline line;
  for (int i = 0; i + 1 < count; ++i) {
    for (int step = 0; step < kSteps; ++step) {
      const cv::Vec4f weights = catmull_rom(static_cast<float>(step) / kSteps);
      line.push_back(at(i - 1) * weights[0] + at(i) * weights[1] + at(i + 1) * weights[2] +
                     at(i + 2) * weights[3]);
    }
  }
  line.push_back(at(count - 1));
  return line;
}

// How much darker the iris is than the white beside it, as a share.
float iris_contrast(const cv::Mat3b& picture, const EyeParts& eye) {
  constexpr float kRadius = 9;  // of the iris, in the copy that is measured
  constexpr double kBlackLevel = 10;
  const cv::Point2f centre(3 * kRadius, 2 * kRadius);
  const cv::Matx23d copy_from_picture =
      transform_between({eye.iris, eye.iris + cv::Point2f(eye.iris_radius, 0)},
                        {centre, centre + cv::Point2f(kRadius, 0)});
  const cv::Mat1b copy = grey_of(warp(picture, copy_from_picture, cv::Point(2 * centre)));
  Outline opening = enclosed(eye.upper_lid, eye.lower_lid);
  cv::transform(opening, opening, copy_from_picture);
  cv::Mat1b inside = cv::Mat1b::zeros(copy.size());
  cv::Mat1b disc = inside.clone();
  fill(inside, opening, 255);
  cv::circle(disc, centre, cvRound(kRadius), 255, cv::FILLED);
  return static_cast<float>(1 - (cv::mean(copy, inside & disc)[0] + kBlackLevel) /
                                    (percentile(copy, 0.75, inside & ~disc) + kBlackLevel));
}

void set_iris(const cv::Mat3b& picture, const Eyes& eyes, const Iris& iris, EyeParts& eye) {
  constexpr float kLeastRadius = 0.085F;  // eye distances
  constexpr float kMostRadius = 0.13F;
  constexpr float kShut = 0.035F;
  constexpr float kOpen = 0.06F;
  constexpr float kHidden = 0.1F;  // contrast
  constexpr float kPlain = 0.25F;
  const auto distance = static_cast<float>(eye_distance(eyes));
  const size_t middle = eye.upper_lid.size() / 2;
  const auto opening = static_cast<float>(cv::norm(eye.upper_lid[middle] - eye.lower_lid[middle]));
  eye.iris = iris.centre;
  eye.iris_radius = std::clamp(iris.radius, kLeastRadius * distance, kMostRadius * distance);
  eye.clarity = smoothstep(kHidden, kPlain, iris_contrast(picture, eye)) *
                smoothstep(kShut, kOpen, opening / distance);
}

}  // namespace

// The numbers are those of MediaPipe's mesh.
FaceParts parts_of(Face face, const cv::Mat& picture) {
  cv::Mat colour = picture;
  if (picture.channels() == 1) cv::cvtColor(picture, colour, cv::COLOR_GRAY2RGB);
  const std::array<Iris, 2> irises = refine_eyes(colour, face);
  FaceParts parts;
  parts.eyes = face.eyes;
  parts.frontality = frontality(face);
  auto& [left, right] = parts.sides;
  left.upper_lid = curve(face, {33, 246, 161, 160, 159, 158, 157, 173, 133});
  left.lower_lid = curve(face, {33, 7, 163, 144, 145, 153, 154, 155, 133});
  left.brow = curve(face, {70, 63, 105, 66, 107, 55, 65, 52, 53, 46});
  right.upper_lid = curve(face, {362, 398, 384, 385, 386, 387, 388, 466, 263});
  right.lower_lid = curve(face, {362, 382, 381, 380, 374, 373, 390, 249, 263});
  right.brow = curve(face, {300, 293, 334, 296, 336, 285, 295, 282, 283, 276});
  for (int i = 0; i < 2; ++i) set_iris(colour, face.eyes, irises[i], parts.sides[i]);
  parts.jaw = curve(face, {234, 93,  132, 58,  172, 136, 150, 149, 176, 148, 152,
                           377, 400, 378, 379, 365, 397, 288, 361, 323, 454});
  cv::convexHull(face.landmarks, parts.oval);
  parts.nose_base = curve(face, {129, 98, 97, 2, 326, 327, 358});
  parts.nose_wings = {curve(face, {209, 49, 129, 64, 98}), curve(face, {429, 279, 358, 294, 327})};
  parts.lips = enclosed(curve(face, {61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291}),
                        curve(face, {61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291}));
  parts.mouth_top = curve(face, {61, 78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 291});
  parts.mouth_bottom = curve(face, {61, 78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308, 291});
  return parts;
}

double mouth_gap(const FaceParts& face) {
  const size_t middle = face.mouth_top.size() / 2;
  return cv::norm(face.mouth_top[middle] - face.mouth_bottom[middle]);
}

bool is_mouth_open(const FaceParts& face) {
  constexpr double kLeastGap = 0.035;  // eye distances
  return mouth_gap(face) > kLeastGap * eye_distance(face.eyes);
}

FaceParts transformed(const cv::Matx23d& to_from, FaceParts face) {
  face.eyes = transformed(to_from, face.eyes);
  std::vector lines = {&face.oval, &face.jaw,       &face.nose_base,
                       &face.lips, &face.mouth_top, &face.mouth_bottom};
  for (Outline& wing : face.nose_wings) lines.push_back(&wing);
  for (EyeParts& eye : face.sides) {
    lines.insert(lines.end(), {&eye.upper_lid, &eye.lower_lid, &eye.brow});
    eye.iris = transformed(to_from, eye.iris);
    eye.iris_radius *= static_cast<float>(scale_of(to_from));
  }
  for (Outline* line : lines) cv::transform(*line, *line, to_from);
  return face;
}

Outline enclosed(const Outline& top, const Outline& bottom) {
  Outline outline = top;
  outline.insert(outline.end(), bottom.rbegin(), bottom.rend());
  return outline;
}

void fill(cv::Mat sheet, const Outline& outline, const cv::Scalar& value) {
  constexpr int kFractionBits = 4;
  std::vector<std::vector<cv::Point>> points(1);
  for (const cv::Point2f& point : outline) points[0].emplace_back(point * (1 << kFractionBits));
  cv::fillPoly(sheet, points, value, cv::LINE_8, kFractionBits);
}

}  // namespace facesketch
