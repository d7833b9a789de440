// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/strands.h"

#include "core/revise/glaze.h"
#include "core/revise/random.h"

namespace facesketch::revise {

Strokes grow_strands(const Sheet& sheet, const cv::Mat1f& density, const Growth& growth,
                     const Lay& lay, const Tint& tint) {
  constexpr int kSteps = 5;
  // Shares of the growth's own.
  constexpr float kShortest = 0.6F;
  constexpr float kLongest = 1.3F;
  constexpr float kThinnest = 0.7F;
  constexpr float kThickest = 1.3F;
  constexpr float kFaintest = 0.6F;
  const cv::Rect2f& area = sheet.area;
  cv::RNG roots;
  Strokes strands;
  for (int count = cvRound(area.area() * growth.per_area); count > 0; --count) {
    cv::Point2f point{roots.uniform(area.x, area.br().x), roots.uniform(area.y, area.br().y)};
    const float chance = roots.uniform(0.F, 1.F);
    cv::RNG random = random_from(roots.next());
    const float thickness = sample(density, sheet.pixel(point));
    if (chance >= thickness) continue;

    // Hair is shorter where it thins out.
    const float step =
        growth.length * random.uniform(kShortest, kLongest) * (0.5F + 0.5F * thickness) / kSteps;
    auto angle = static_cast<float>(random.gaussian(growth.scatter));
    const auto turn = static_cast<float>(random.gaussian(growth.curl)) / kSteps;
    const cv::Vec3f colour = tint(point, random);
    cv::Point2f heading = lay(point);
    Path path = {point};
    for (int i = 0; i < kSteps; ++i, angle += turn) {
      const cv::Point2f along = lay(point);
      heading = along.dot(heading) < 0 ? -along : along;
      point += (heading * std::cos(angle) + turned_right(heading) * std::sin(angle)) * step;
      path.push_back(point);
    }
    strands.push_back(tapered(path, growth.width * random.uniform(kThinnest, kThickest),
                              growth.opacity * random.uniform(kFaintest, 1.F), colour));
  }
  return strands;
}

cv::Point2f combed(cv::Point2f point) {
  constexpr float kSpread = 0.12F;  // away from the parting
  constexpr float kWhorl = 0.02F;   // its radius, squared
  const cv::Point2f parting(-0.3F, -1.25F);
  const cv::Point2f outwards = point - parting;
  const cv::Point2f round_skull =
      point.y < 0 ? turned_right(point) * (outwards.x > 0 ? 1 : -1) : cv::Point2f(0, 1);
  const cv::Point2f direction =
      round_skull + outwards * (kSpread / (outwards.dot(outwards) + kWhorl));
  return direction / (cv::norm(direction) + 1e-6);
}

}  // namespace facesketch::revise
