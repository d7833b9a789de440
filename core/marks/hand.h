// SPDX-License-Identifier: GPL-3.0-or-later
// How one drawing is made: the medium, as the style and the user's options change it.
#pragma once

#include "core/marks/medium.h"
#include "core/marks/sketch_options.h"
#include "core/model/model.h"

namespace facesketch {

struct Hand {
  Medium medium;
  float photo_share;  // of the tone
  float detail;
  float darkness;
  float line_weight;
  float line_darkness;
  float texture;  // how strongly the strokes of hair differ from each other
  float angle;    // radians, clockwise from the horizontal
  float hatching;
  float looseness;
  float skin_marks;
  float fade;
  float breadth = 1;  // of the hatching and its gaps

  // The pigment is lighter than the paper, so the lights are drawn and the shadows left.
  [[nodiscard]] bool draws_lights() const;
  [[nodiscard]] bool is_grey() const;
};

// `style` is the model's, or that of a drawing.
Hand hand_of(const Model& model, const StrokeStyle& style, const SketchOptions& options,
             double detail);

}  // namespace facesketch
