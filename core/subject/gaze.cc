// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/gaze.h"

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// The lids hide a part of the iris, so it is painted from the mean colour of each of its rings.
void move_iris(cv::Point2f to, EyeParts& eye, cv::Mat3b& picture) {
  constexpr int kRings = 6;
  constexpr float kRim = 1.2F;  // radii, beyond which none of the iris is left
  constexpr double kShadedShare = 0.6;
  constexpr double kSoftness = 0.6;              // pixels
  constexpr Ramp kBeyondOld{kRim, 1.3F * kRim};  // radii of the iris
  constexpr Ramp kBeyondNew{0.88F, 1.08F};
  const cv::Vec3f usual_white(205, 198, 192);
  Outline opening = enclosed(eye.upper_lid, eye.lower_lid);
  if (cv::pointPolygonTest(opening, to, false) < 0) {
    to = std::ranges::min(opening, {}, [&](cv::Point2f at) { return cv::norm(at - to); });
  }
  const cv::Point2f from = std::exchange(eye.iris, to);
  const cv::Rect box = cv::boundingRect(opening) & cv::Rect({}, picture.size());
  if (box.empty() || (eye.clarity > 0.5F && cv::norm(to - from) < eye.iris_radius / 20)) return;
  cv::transform(opening, opening, shifting(-box.tl()));
  cv::Mat1b inside = cv::Mat1b::zeros(box.size());
  fill(inside, opening, 255);
  const auto radii_from = [&](cv::Point2f centre) {
    return for_places(box.size(), [&](cv::Point2f at) {
      return static_cast<float>(cv::norm(at + cv::Point2f(box.tl()) - centre)) / eye.iris_radius;
    });
  };
  const cv::Mat1f before = radii_from(from);
  const cv::Mat3b old = picture(box).clone();
  const cv::Mat1b grey = grey_of(old);
  const auto colour_in = [&](const cv::Mat1b& where, const cv::Vec3f& otherwise) {
    const cv::Scalar mean = cv::mean(old, where);
    return cv::countNonZero(where) > 0 ? cv::Vec3f(cv::Vec3d(mean.val)) : otherwise;
  };
  std::array<cv::Vec3f, kRings> rings;
  for (int i = 0; i < kRings; ++i) {
    const cv::Mat1b ring = inside & (before * kRings >= i) & (before * kRings < i + 1);
    // The lighter half may be a glint.
    rings[i] = colour_in(ring & (grey <= percentile(grey, kShadedShare, ring)),
                         i > 0 ? rings[i - 1] : cv::Vec3f());
  }
  const cv::Mat1b beside = inside & (before > kRim);
  const cv::Vec3f white =
      colour_in(beside & (grey >= percentile(grey, kShadedShare, beside)), usual_white);
  const cv::Mat3b painted = for_pixels<cv::Vec3b>(
      [&](const cv::Vec3b& own, float was, float now) {
        const cv::Vec3f bare = white + (cv::Vec3f(own) - white) * kBeyondOld(was);
        const cv::Vec3f& iris = rings[std::min(kRings - 1, static_cast<int>(now * kRings))];
        return cv::Vec3b(iris + (bare - iris) * kBeyondNew(now));
      },
      old, before, radii_from(to));
  mixed(painted, blurred(inside, kSoftness), old).copyTo(picture(box));
  eye.clarity = 1;
}

}  // namespace

void set_gaze(const Eyes& irises, std::vector<FaceParts>& faces, cv::Mat3b& picture) {
  for (FaceParts& face : faces) {
    if (!same_face(face.eyes, irises)) continue;
    const bool swapped = (irises.right - irises.left).dot(face.eyes.right - face.eyes.left) < 0;
    move_iris(swapped ? irises.right : irises.left, face.sides[0], picture);
    move_iris(swapped ? irises.left : irises.right, face.sides[1], picture);
  }
}

}  // namespace facesketch
