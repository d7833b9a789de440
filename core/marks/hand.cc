// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/hand.h"

#include <algorithm>
#include <cmath>

#include "core/base/archive.h"
#include "core/image/filters.h"

namespace facesketch {

bool Hand::draws_lights() const { return lightness(medium.pigment) > lightness(medium.paper); }

bool Hand::is_grey() const {
  return is_neutral(medium.paper) && is_neutral(medium.pigment) && !medium.local_colour;
}

Hand hand_of(const Model& model, const StrokeStyle& style, const SketchOptions& options,
             double detail) {
  // A shareable model holds only averages, whose estimate has less to say than an artist's
  // drawings.
  constexpr float kPhotoShareOfAverages = 0.65F;
  constexpr float kPhotoShareOfDrawings = 0.1F;
  constexpr float kUsualGrain = 17;
  constexpr float kUsualWeight = 0.5F;
  const auto own = std::ranges::find(media(), style.medium, &Medium::name);
  require_in_range(own != media().end(), "medium");
  Medium medium = options.medium > 0 ? media().at(options.medium - 1) : *own;
  if (options.medium == 0) {
    medium.paper = style.paper.value_or(medium.paper);
    medium.pigment = style.pigment.value_or(medium.pigment);
  }
  medium.paper = options.paper.value_or(medium.paper);
  medium.pigment = options.pigment.value_or(medium.pigment);
  medium.local_colour &= !options.pigment;
  return {.medium = medium,
          .photo_share = model.shareable || !options.like.empty()
                             ? std::max(medium.least_photo_share, kPhotoShareOfAverages)
                         : options.medium > 1 ? medium.least_photo_share
                                              : kPhotoShareOfDrawings,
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
