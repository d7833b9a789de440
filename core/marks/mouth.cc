// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/mouth.h"

#include "core/base/opencv.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// Densities, beyond that of the skin around.
constexpr struct {
  float upper_lip = 0.17F;
  float lower_lip = 0.07F;
  float teeth_gaps = 0.3F;  // the share of them that is kept
  float teeth_own = 0.3F;
  float teeth_corners = 0.3F;
} kMouthTones;

}  // namespace

void shade_mouth(const Study& study, const FaceParts& face, cv::Mat1f& density,
                 cv::Mat1f& neutral) {
  constexpr float kSomeSkin = 0.2F;
  constexpr double kLipSigma = 1.2;  // points
  constexpr double kToothSigma = 0.8;
  constexpr Ramp kCorners{0.3F, 0.9F};  // of half the mouth's width
  constexpr double kWhiteTeeth = 0.8;
  const cv::Rect box =
      (cv::boundingRect(face.lips) + cv::Size(10, 10) - cv::Point(5, 5)) & cv::Rect({}, study.size);
  if (box.empty() || face.frontality == 0) return;
  const double unit = std::max(0.5, eye_distance(face.eyes) / kPointsBetweenEyes);
  cv::Mat1f own = density(box);
  const cv::Mat1b regions = study.regions(box);
  const auto skin = static_cast<float>(cv::mean(own, regions == kSkin)[0]);

  Outline top =
      enclosed({face.lips.begin(), face.lips.begin() + std::ssize(face.lips) / 2}, face.mouth_top);
  cv::transform(top, top, shifting(-box.tl()));
  cv::Mat1f least = shares_of(regions == kLips) * kMouthTones.lower_lip;
  fill(least, top, kMouthTones.upper_lip);
  // A hand, a mask or a beard over the lips is not tinted by them.
  const bool bare = study.at(study.skin, face.mouth_top[face.mouth_top.size() / 2]) > 0.5F &&
                    study.at(study.skin, face.jaw[face.jaw.size() / 2]) > kSomeSkin;
  if (bare) {
    const cv::Mat1f lips = blurred(least, kLipSigma * unit);
    own += face.frontality * cv::min(cv::max(skin + lips - blurred(own, 3 * unit), 0), lips);
  }

  const cv::Mat1f teeth = blurred(shares_of(regions == kTeeth), kToothSigma * unit);
  cv::Mat1f row;
  cv::morphologyEx(own, row, cv::MORPH_OPEN, cv::Mat1b::ones(1, 2 * cvCeil(3 * unit) + 1));
  const cv::Point2f middle =
      (face.mouth_top.front() + face.mouth_top.back()) / 2 - cv::Point2f(box.tl());
  const float half = length_of(face.mouth_top.front() - face.mouth_top.back()) / 2 + 1e-3F;
  const cv::Mat1f corners = for_places(box.size(), [&](cv::Point2f at) {
    return kMouthTones.teeth_corners * kCorners(length_of(at - middle) / half);
  });
  const cv::Mat1f wanted =
      kMouthTones.teeth_own * row + kMouthTones.teeth_gaps * (own - row) + corners;
  own += teeth.mul(wanted - own);
  neutral(box) += kWhiteTeeth * teeth;
}

}  // namespace facesketch
