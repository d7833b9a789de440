// SPDX-License-Identifier: GPL-3.0-or-later
// What a drawing is made with. The planner and the painter know a medium only by these numbers.
#pragma once

#include <opencv2/core/matx.hpp>
#include <string_view>
#include <vector>

namespace facesketch {

// Lengths are in points: about a quarter of a millimetre when the picture fills an A4 page. Density
// is minus the logarithm of the share of paper that is left bare.

// One layer of hatching, which lays down the densities from `from` to `to`.
struct Pass {
  float from;
  float to;
  float turn;  // radians from the hand's angle
  float spacing;
  float width;
  float length;
  float softness = 0;  // see Stroke
};

// How tone is laid down.
enum class Technique {
  kHatching,  // by strokes, over tone that is rubbed in
  kGlazes,    // by washes of colour; the passes are for hair alone
  kStipple,   // by dots on skin, and elsewhere by the passes
  kOutlines,  // by none: shadows are outlined, and every line is whole
};

struct Medium {
  const char* name;
  const char* label;
  Technique technique = Technique::kHatching;
  cv::Vec3b paper{255, 255, 255};
  cv::Vec3b pigment{};
  bool local_colour = false;  // each stroke takes the pencil nearest to the photo's colour
  bool heightened = false;    // the lights are added in white

  bool bilevel = false;  // a print has no greys

  float least_photo_share = 0.7F;  // of the tone; the style's estimate gives the rest
  float contrast = 1;              // the power to which densities are raised
  float depth = 1;                 // and what they are then multiplied by
  float skin_depth = 1.1F;         // the power to which the shading for dark skin is raised
  float smudge = 0;                // the share of the tone that is rubbed in, not hatched
  float smudge_blur = 2;
  float tooth = 0;  // how strongly the paper's grain shows
  float tooth_size = 1;

  float swell = 0.3F;       // 0: pressing harder darkens a stroke; 1: it only widens it
  float most_opacity = 1;   // of one stroke of hatching
  float unevenness = 0.2F;  // of the pressure, from one stroke to the next
  float line_width = 1.5F;
  float line_opacity = 1;
  float line_softness = 0;
  std::vector<Pass> passes;
};

const std::vector<Medium>& media();

// Null if there is none of that name.
const Medium* medium_named(std::string_view name);

}  // namespace facesketch
