// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/medium.h"

#include <algorithm>
#include "core/base/text.h"

namespace facesketch {
namespace {

// A pass is: from, to, turn, spacing, width, length, softness.

Medium pencil() {
  return {.name = "pencil",
          .label = N_("Graphite pencil"),
          .least_photo_share = 0,
          .smudge = 0.4F,
          .tooth = 0.8F,
          .tooth_size = 0.6F,
          .swell = 0.12F,
          .most_opacity = 0.72F,
          .unevenness = 0.3F,
          .line_width = 2.1F,
          .line_opacity = 0.72F,
          .line_softness = 0.55F,
          .passes = {{0.012F, 0.16F, 0, 3.6F, 2.1F, 62, 0.6F},
                     {0.16F, 0.42F, 0.3F, 3.6F, 2, 50, 0.5F},
                     {0.42F, 0.85F, -0.25F, 3.8F, 2.3F, 55, 0.4F},
                     {0.85F, 1.7F, 0.12F, 4.2F, 3.2F, 45, 0.4F}}};
}

Medium charcoal() {
  return {.name = "charcoal",
          .label = N_("Charcoal"),
          .paper = {243, 240, 233},
          .pigment = {6, 5, 5},
          .contrast = 1.2F,
          .depth = 1.6F,
          .smudge = 0.45F,
          .smudge_blur = 4.5F,
          .tooth = 1.1F,
          .tooth_size = 1,
          .swell = 0.2F,
          .most_opacity = 0.95F,
          .unevenness = 0.35F,
          .line_width = 3.2F,
          .line_softness = 0.6F,
          .passes = {{0, 0.4F, 0, 10, 9.5F, 95, 0.55F},
                     {0.4F, 1, 0.4F, 7, 5.5F, 75, 0.4F},
                     {1, 2.6F, -0.2F, 5.5F, 5, 60, 0.4F}}};
}

Medium ink() {
  return {.name = "ink",
          .label = N_("Pen and ink"),
          .paper = {253, 251, 245},
          .pigment = {4, 4, 10},
          .least_photo_share = 0.8F,
          .contrast = 1.22F,
          .depth = 1.22F,
          .skin_depth = 2,
          .swell = 1,
          .unevenness = 0.08F,
          .line_width = 1.7F,
          .passes = {{0.02F, 0.3F, 0, 3.3F, 0.72F, 75},
                     {0.3F, 0.62F, 0.8F, 3.3F, 0.8F, 60},
                     {0.62F, 1.1F, -0.6F, 3.1F, 1, 60},
                     {1.1F, 3.5F, 0.3F, 2.8F, 2.1F, 55}}};
}

Medium chalk() {
  return {.name = "chalk",
          .label = N_("Red chalk with white"),
          .paper = {216, 196, 166},
          .pigment = {104, 30, 16},
          .heightened = true,
          .contrast = 1.25F,
          .depth = 1.2F,
          .smudge = 0.36F,
          .smudge_blur = 3,
          .tooth = 1,
          .tooth_size = 0.8F,
          .swell = 0.15F,
          .most_opacity = 0.9F,
          .line_width = 2.3F,
          .line_opacity = 0.95F,
          .line_softness = 0.45F,
          .passes = {{0, 0.3F, 0, 4.8F, 2.5F, 65, 0.5F},
                     {0.3F, 0.8F, 0.35F, 4.8F, 2.8F, 55, 0.4F},
                     {0.8F, 1.9F, -0.2F, 5, 3.8F, 50, 0.4F}}};
}

Medium colour_pencil() {
  return {.name = "colour-pencil",
          .label = N_("Coloured pencil"),
          .paper = {255, 253, 247},
          .pigment = {52, 32, 30},
          .local_colour = true,
          .skin_depth = 2,
          .smudge = 0.25F,
          .tooth = 0.8F,
          .tooth_size = 0.6F,
          .swell = 0.15F,
          .most_opacity = 0.85F,
          .line_width = 1.6F,
          .line_opacity = 0.8F,
          .line_softness = 0.3F,
          .passes = {{0, 0.25F, 0, 3.8F, 2.1F, 62, 0.4F},
                     {0.25F, 0.55F, 0.55F, 3.8F, 2.1F, 50, 0.3F},
                     {0.55F, 1, -0.35F, 3.8F, 2.3F, 55, 0.3F},
                     {1, 1.8F, 0.2F, 4, 3, 45, 0.3F}}};
}

Medium watercolour() {
  return {.name = "watercolour",
          .label = N_("Watercolour"),
          .technique = Technique::kGlazes,
          .paper = {253, 251, 244},
          .pigment = {62, 42, 36},
          .local_colour = true,
          .least_photo_share = 1,
          .depth = 0.8F,
          .skin_depth = 1.9F,
          .smudge = 1,
          .tooth = 0.42F,
          .tooth_size = 1.5F,
          .swell = 0.75F,
          .most_opacity = 0.45F,
          .unevenness = 0.4F,
          .line_width = 1.45F,
          .line_opacity = 0.7F,
          .line_softness = 0.3F,
          .passes = {{0.05F, 0.5F, 0, 9, 3.4F, 50}}};
}

Medium stipple() {
  return {.name = "stipple",
          .label = N_("Stipple"),
          .technique = Technique::kStipple,
          .bilevel = true,
          .least_photo_share = 1,
          .skin_depth = 1.5F,
          .swell = 1,
          .unevenness = 0,
          .line_width = 2,
          .passes = {{0.02F, 1.25F, 0, 5, 2.3F, 110}, {1.25F, 3, 0.1F, 5, 2.3F, 80}}};
}

Medium stencil() {
  return {.name = "stencil",
          .label = N_("Stencil"),
          .technique = Technique::kOutlines,
          .bilevel = true,
          .least_photo_share = 1,
          .skin_depth = 0,
          .swell = 1,
          .unevenness = 0,
          .line_width = 2.5F,
          .passes = {}};
}

}  // namespace

const std::vector<Medium>& media() {
  static const std::vector<Medium> all = {pencil(),        charcoal(),    ink(),     chalk(),
                                          colour_pencil(), watercolour(), stipple(), stencil()};
  return all;
}

const Medium* medium_named(std::string_view name) {
  const auto found = std::ranges::find(media(), name, &Medium::name);
  return found != media().end() ? &*found : nullptr;
}

}  // namespace facesketch
