// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/parts.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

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

// The mesh has no iris. Its size hardly varies between people, so it is the disc of that size that
// is darkest against the rest of the opening.
void find_iris(const cv::Mat1b& grey, const Eyes& eyes, EyeParts& eye) {
  constexpr float kRadiusPerEyeDistance = 0.094F;
  constexpr float kScale = 100;  // pixels between the eyes of the copy that is searched
  constexpr int kRadius = 9;
  const cv::Size size(64, 32);
  const cv::Point2f middle = (eye.upper_lid.front() + eye.upper_lid.back()) / 2;
  const cv::Point2f centre(size / 2);
  const cv::Matx23d copy_from_grey = transform_between({middle, middle + eyes.right - eyes.left},
                                                       {centre, centre + cv::Point2f(kScale, 0)});
  const cv::Mat1b copy = warp(grey, copy_from_grey, size);
  Outline opening = enclosed(eye.upper_lid, eye.lower_lid);
  cv::transform(opening, opening, copy_from_grey);
  cv::Mat1b inside = cv::Mat1b::zeros(size);
  fill(inside, opening, 255);
  std::vector<cv::Point> pixels;
  cv::findNonZero(inside, pixels);

  // The lower lid is nearly a tangent of the iris, which fixes its height when little else does.
  const float lowest = std::ranges::max(opening, {}, &cv::Point2f::y).y;
  const float highest = std::ranges::min(opening, {}, &cv::Point2f::y).y;
  const int row = cvRound(std::min((lowest + highest) / 2, lowest - 0.72F * kRadius));
  cv::Point best(cvRound(centre.x), row);
  float best_contrast = 0;
  for (int x = size.width / 2 - 13; x <= size.width / 2 + 13; ++x) {
    std::array<float, 2> sums{};
    std::array<float, 2> counts{};
    for (const cv::Point pixel : pixels) {
      const cv::Point gap = pixel - cv::Point(x, row);
      const int distance = gap.dot(gap);
      if (distance > 3 * kRadius * kRadius) continue;
      const size_t side = distance > kRadius * kRadius ? 1 : 0;
      sums[side] += static_cast<float>(copy(pixel));
      counts[side] += 1;
    }
    if (counts[0] < 20 || counts[1] < 10) continue;
    const float contrast = 1 - (sums[0] / counts[0] + 10) / (sums[1] / counts[1] + 10);
    if (contrast <= best_contrast) continue;
    best_contrast = contrast;
    best = {x, row};
  }
  eye.iris = transformed(inverted(copy_from_grey), best);
  eye.iris_radius = kRadiusPerEyeDistance * static_cast<float>(eye_distance(eyes));
  eye.clarity = smoothstep(0.06F, 0.16F, best_contrast) * smoothstep(3.5F, 5.5F, lowest - highest);
}

}  // namespace

// The numbers are those of MediaPipe's mesh.
FaceParts parts_of(const Face& face, const cv::Mat1b& grey) {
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
  for (EyeParts& eye : parts.sides) find_iris(grey, face.eyes, eye);
  parts.jaw = curve(face, {234, 93,  132, 58,  172, 136, 150, 149, 176, 148, 152,
                           377, 400, 378, 379, 365, 397, 288, 361, 323, 454});
  parts.oval = enclosed(curve(face, {234, 127, 162, 21, 54, 103, 67, 109, 10, 338, 297, 332, 284,
                                     251, 389, 356, 454}),
                        parts.jaw);
  parts.nose_base = curve(face, {129, 98, 97, 2, 326, 327, 358});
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

FaceParts transformed(const cv::Matx23d& to_from, FaceParts face) {
  face.eyes = transformed(to_from, face.eyes);
  std::vector lines = {&face.oval, &face.jaw,       &face.nose_base,
                       &face.lips, &face.mouth_top, &face.mouth_bottom};
  for (EyeParts& eye : face.sides) {
    lines.insert(lines.end(), {&eye.upper_lid, &eye.lower_lid, &eye.brow});
    eye.iris = transformed(to_from, eye.iris);
    eye.iris_radius *= static_cast<float>(std::hypot(to_from(0, 0), to_from(1, 0)));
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
