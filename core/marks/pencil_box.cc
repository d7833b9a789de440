// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/pencil_box.h"

#include <algorithm>

#include "core/image/warp.h"

namespace facesketch {
namespace {

const std::vector<cv::Vec3b> kPencils = {
    {30, 28, 32},   {34, 36, 72},   {62, 34, 28},   {96, 48, 30},   {140, 66, 32}, {176, 92, 40},
    {208, 130, 36}, {240, 200, 30}, {240, 110, 36}, {232, 84, 64},  {214, 36, 36}, {226, 56, 110},
    {150, 30, 48},  {98, 32, 62},   {104, 42, 140}, {40, 48, 150},  {30, 96, 200}, {30, 160, 220},
    {28, 110, 124}, {34, 140, 70},  {30, 76, 46},   {120, 130, 36}, {110, 88, 36}, {56, 68, 90},
    {74, 50, 42},   {112, 72, 54},  {132, 92, 70}};

cv::Vec3b nearest_pencil(const cv::Vec3f& wanted) {
  return std::ranges::min(kPencils, {}, [&](const cv::Vec3b& pencil) {
    const cv::Vec3f gap = cv::Vec3f(pencil) - wanted;
    return gap.dot(gap);
  });
}

}  // namespace

void choose_pencils(const cv::Mat3b& colours, cv::Size sheet, float jitter, Strokes& hatching,
                    Strokes& contours) {
  constexpr float kLineShade = 0.45F;  // of the colour that a line borders
  const cv::Matx23d reduced_from_sheet = resizing(sheet, colours.size());
  const auto colour_at = [&](const StrokePoint& point) -> cv::Vec3f {
    return nearest(colours, transformed(reduced_from_sheet, point.at));
  };
  for (Stroke& stroke : hatching) {
    cv::Vec3f sum;
    float total = 1e-6F;
    for (const StrokePoint& point : stroke.points) {
      sum += colour_at(point) * point.opacity;
      total += point.opacity;
    }
    cv::RNG random = random_at(stroke.points[stroke.points.size() / 2].at / 4, 2);
    cv::Vec3f wanted = sum / total;
    for (float& value : wanted.val) value += random.uniform(-jitter, jitter);
    stroke.colour = nearest_pencil(wanted);
  }
  for (Stroke& stroke : contours)
    stroke.colour = nearest_pencil(colour_at(stroke.points[stroke.points.size() / 2]) * kLineShade);
}

}  // namespace facesketch
