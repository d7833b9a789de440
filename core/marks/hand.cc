// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/hand.h"

#include <algorithm>
#include <cmath>

namespace facesketch {
namespace {

float lightness(const cv::Vec3b& colour) { return cv::Vec3f(colour).dot({0.3F, 0.59F, 0.11F}); }

bool is_neutral(const cv::Vec3b& colour) {
  return colour[0] == colour[1] && colour[1] == colour[2];
}

}  // namespace

bool Hand::draws_lights() const { return lightness(medium.pigment) > lightness(medium.paper); }

bool Hand::is_grey() const {
  return is_neutral(medium.paper) && is_neutral(medium.pigment) && !medium.local_colour;
}

Hand hand_of(const Model& model, const SketchOptions& options, double detail) {
  // A shareable model holds only averages, whose estimate has less to say than an artist's
  // drawings.
  constexpr float kPhotoShareOfAverages = 0.65F;
  constexpr float kPhotoShareOfDrawings = 0.1F;
  constexpr float kUsualGrain = 17;
  constexpr float kUsualWeight = 0.5F;
  const StrokeStyle& style = model.strokes;
  Medium medium = media().at(std::max(options.medium - 1, 0));
  medium.paper = options.paper.value_or(medium.paper);
  medium.pigment = options.pigment.value_or(medium.pigment);
  medium.local_colour &= !options.pigment;
  return {.medium = medium,
          .photo_share = std::max(medium.least_photo_share,
                                  model.shareable ? kPhotoShareOfAverages : kPhotoShareOfDrawings),
          .detail = static_cast<float>(detail),
          .darkness = static_cast<float>(options.darkness),
          .line_weight = static_cast<float>(options.line_weight) *
                         std::exp2(0.8F * (style.line_weight - kUsualWeight)),
          .line_darkness = std::clamp(style.line_darkness, 0.3F, 1.5F),
          .texture = std::clamp(std::ranges::max(style.grain) / kUsualGrain, 0.5F, 1.6F),
          .angle = options.hatch_angle == kStylesAngle
                       ? style.hatch_angle
                       : static_cast<float>(-options.hatch_angle * CV_PI / 180),
          .hatching = static_cast<float>(options.hatching),
          .looseness = static_cast<float>(options.looseness),
          .skin_marks = static_cast<float>(options.skin_marks),
          .fade = static_cast<float>(options.fade)};
}

}  // namespace facesketch
