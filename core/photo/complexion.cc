// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/complexion.h"

#include "core/base/opencv.h"
#include "core/face/mesh_warp.h"
#include "core/image/filters.h"
#include "core/model/averages.h"

namespace facesketch {
namespace {

// The logarithms for one description.
cv::Mat3f blended_average(const PhotoOptions& options, const cv::Vec3b& skin) {
  constexpr float kUnknownAge = 0.2F;
  const float male = options.sex == Sex::kUnknown ? 0.6F : options.sex == Sex::kMale ? 0.9F : 0.2F;
  // Averaging softens wrinkles, so the old are taken a little further than they go.
  const float old = options.age == 0
                        ? kUnknownAge
                        : std::clamp(static_cast<float>(options.age - 25) / 35, -0.2F, 1.5F);
  const float dark = smoothstep(160, 70, lightness(skin));
  cv::Mat3f sum = cv::Mat3f::zeros(kAverageSize);
  for (const bool is_male : {false, true}) {
    for (const bool is_old : {false, true}) {
      for (const bool is_dark : {false, true}) {
        const float share =
            (is_male ? male : 1 - male) * (is_old ? old : 1 - old) * (is_dark ? dark : 1 - dark);
        const cv::Rect place({0, average_number(is_male, is_old, is_dark) * kAverageSize.height},
                             kAverageSize);
        cv::scaleAdd(cv::Mat3f(averages().faces(place)), share / kAverageScale, sum, sum);
      }
    }
  }
  return sum - cv::Scalar::all(kAverageCheek / kAverageScale);
}

}  // namespace

Complexion complexion_of(const Scene& scene, const PhotoOptions& options, const cv::Vec3b& skin) {
  const Layout& layout = scene.layout;
  const cv::Mat3f average = blended_average(options, skin);
  const MeshWarp mesh(averages().shape);
  cv::Mat3f lent = cv::Mat3f::zeros(layout.fine);
  cv::Mat1b covered = cv::Mat1b::zeros(layout.fine);
  for (Face face : transformed(resizing(layout.picture, layout.fine), layout.cast.faces)) {
    if (face.landmarks.empty()) continue;
    const cv::Rect bounds = cv::boundingRect(face.landmarks);
    const cv::Point room(scaled(bounds.size(), 0.15));
    const cv::Rect box =
        cv::Rect(bounds.tl() - room, bounds.br() + room) & cv::Rect({}, layout.fine);
    if (box.empty()) continue;
    for (cv::Point2f& point : face.landmarks) point -= cv::Point2f(box.tl());
    const double shrinking = eye_distance(kAverageEyes) / eye_distance(face.eyes);
    cv::Mat3f part = lent(box);
    cv::remap(shrinking > 1.3 ? cv::Mat3f(blurred(average, 0.35 * shrinking)) : average, part,
              mesh.places(averages().shape, face.landmarks, box.size()), {}, cv::INTER_LINEAR,
              cv::BORDER_TRANSPARENT);
    Outline hull;
    cv::convexHull(face.landmarks, hull);
    fill(covered(box), hull, 255);
  }
  Complexion complexion;
  cv::transform(lent, complexion.light, cv::Matx13f(0.3F, 0.59F, 0.11F));
  cv::transform(lent, complexion.tint,
                cv::Matx33f::eye() - cv::Matx31f::ones() * cv::Matx13f(0.3F, 0.59F, 0.11F));
  complexion.weight =
      cv::max(2 * blurred(shares_of(covered), 3.5 * layout.unit_on(layout.fine)) - 1, 0);
  return complexion;
}

}  // namespace facesketch
