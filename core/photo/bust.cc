// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/bust.h"

#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/marks/stroke.h"

namespace facesketch {

Bust bust_of(const FaceParts& face, cv::Size sheet) {
  const cv::Matx23d face_from_sheet = transform_between(face.eyes, {{-0.5F, 0}, {0.5F, 0}});
  const auto on_jaw = [&](size_t i) { return transformed(face_from_sheet, face.jaw[i]); };
  const float left = on_jaw(0).x;
  const float right = on_jaw(face.jaw.size() - 1).x;
  const cv::Point2f throat((left + right) / 2, on_jaw(face.jaw.size() / 2).y);
  // One side of a shape, from the throat: across in half widths of the face, down in eye distances.
  const auto mirrored = [&](const Path& side) {
    Path outline = side;
    for (auto point = side.rbegin(); point != side.rend(); ++point)
      outline.emplace_back(-point->x, point->y);
    outline = resampled(outline, 0.1F);
    smooth(outline, 6);
    for (cv::Point2f& point : outline)
      point = on_face(face.eyes, throat + cv::Point2f(point.x * (right - left) / 2, point.y));
    cv::Mat1b mask = cv::Mat1b::zeros(sheet);
    fill(mask, outline, 255);
    return mask;
  };
  Bust bust{
      cv::Mat1b::zeros(sheet),
      mirrored({{0.82F, -1}, {0.76F, -0.3F}, {0.84F, 0.2F}, {0.7F, 0.55F}, {0.3F, 0.8F}}),
      mirrored({{0.7F, -0.05F}, {1.3F, 0.35F}, {2.4F, 0.8F}, {2.9F, 1.4F}, {3.1F, 3}, {3.1F, 9}})};
  fill(bust.oval, face.oval, 255);
  return bust;
}

cv::Mat1f neck_light(const Scene& scene) {
  constexpr double kInTheOpen = -0.08;
  constexpr double kUnderTheChin = -0.75;
  const double unit = scene.layout.unit_on(scene.layout.fine);
  cv::Mat1b chins = cv::Mat1b::zeros(scene.layout.fine);
  for (const FaceParts& face : scene.faces) {
    Outline shadow = face.oval;
    for (cv::Point2f& point : shadow) point += on_face(face.eyes, {0, 0.1F}) - between(face.eyes);
    fill(chins, shadow, 255);
  }
  return kInTheOpen + kUnderTheChin * blurred(shares_of(chins), 7 * unit);
}

}  // namespace facesketch
