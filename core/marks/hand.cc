// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/hand.h"

#include <algorithm>
#include <cmath>

#include "core/base/archive.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/image/filters.h"

namespace facesketch {

namespace {

// Where only the paper or only the pigment is given, the other gives way so that the marks show.
void choose_colours(const SketchOptions& options, Medium& medium) {
  constexpr float kFaint = 70;  // levels between the two
  constexpr int kUnseen = 24;
  const auto against = [](const cv::Vec3b& colour) {
    return cv::Vec3b::all(lightness(colour) < 128 ? 255 : 0);
  };
  medium.paper = options.paper.value_or(medium.paper);
  medium.pigment = options.pigment.value_or(medium.pigment);
  const float gap = lightness(medium.paper) - lightness(medium.pigment);
  const bool unseen =
      cv::norm(cv::Vec3i(medium.paper) - cv::Vec3i(medium.pigment), cv::NORM_INF) < kUnseen;
  if (options.paper && options.pigment && unseen) {
    throw Error(Fault::kUsage,
                _("The paper and the pigment are so alike that no mark would show."));
  }
  if (options.paper && !options.pigment && gap < kFaint) medium.pigment = against(medium.paper);
  if (options.pigment && !options.paper && unseen) medium.paper = against(medium.pigment);
  const bool lights = lightness(medium.pigment) > lightness(medium.paper);
  medium.local_colour &= !options.pigment && !lights;
  medium.heightened &= !lights;
}

// The one that the options name, or else the style's.
const Medium& medium_of(const StrokeStyle& style, const SketchOptions& options) {
  const Medium* own = medium_named(style.medium);
  require_in_range(own != nullptr, "medium");
  return options.medium > 0 ? media().at(options.medium - 1) : *own;
}

}  // namespace

bool Hand::draws_lights() const { return lightness(medium.pigment) > lightness(medium.paper); }

bool Hand::is_grey() const {
  return is_neutral(medium.paper) && is_neutral(medium.pigment) && !medium.local_colour;
}

float Hand::line_art() const {
  return medium.technique == Technique::kOutlines ? 1 : smoothstep(0.6F, 0, hatching);
}

Hand hand_of(const StrokeStyle& style, Tones tones, const SketchOptions& options, double detail) {
  constexpr float kOurPhotoShare = 0.65F;
  constexpr float kArtistsPhotoShare = 0.1F;
  constexpr float kUsualGrain = 17;
  constexpr float kUsualWeight = 0.5F;
  constexpr double kInAScene = 1.5;
  Medium medium = medium_of(style, options);
  const bool own = options.medium == 0;
  if (own) {
    medium.paper = style.paper.value_or(medium.paper);
    medium.pigment = style.pigment.value_or(medium.pigment);
  }
  choose_colours(options, medium);
  if (options.pen_width > 0) {
    if (medium.technique == Technique::kGlazes) {
      throw Error(Fault::kUsage, _("The option “pen-width” cannot be used with watercolour, whose "
                                   "washes are no strokes."));
    }
    medium.smudge = medium.tooth = 0;
  }
  // An estimate that was learned from pencil says little of what a pen or a brush would do.
  if (!own && medium.least_photo_share > 0) tones = Tones::kOurs;
  // The surroundings are finished as clothes are, and a few lines would not show them.
  const double clothes = options.background == Background::kDrawn
                             ? std::min(2.0, kInAScene * options.clothes)
                             : options.clothes;
  return {.medium = medium,
          .tones = tones,
          .photo_share = tones == Tones::kOurs ? std::max(medium.least_photo_share, kOurPhotoShare)
                                               : kArtistsPhotoShare,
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
          .clothes = static_cast<float>(clothes),
          .fade = static_cast<float>(options.fade)};
}

}  // namespace facesketch
