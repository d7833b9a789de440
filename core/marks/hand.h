// SPDX-License-Identifier: GPL-3.0-or-later
// How one drawing is made: the medium, as the style and the user's options change it.
#pragma once

#include "core/marks/medium.h"
#include "core/marks/sketch_options.h"
#include "core/model/model.h"

namespace facesketch {

// Whose tones a drawing has.
enum class Tones {
  kOurs,     // mostly the photo's, simplified by our own rules
  kArtists,  // the style's estimate, which has the artist's own way with hair and clothes
};

struct Hand {
  Medium medium;
  Tones tones;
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
  float clothes;
  float fade;
  float breadth = 1;  // of the hatching and its gaps

  // The pigment is lighter than the paper, so the lights are drawn and the shadows left.
  [[nodiscard]] bool draws_lights() const;
  [[nodiscard]] bool is_grey() const;

  // From 0 to 1: how far lines must do without shading.
  [[nodiscard]] float line_art() const;
};

// `style` is the model's, or that of a drawing. Throws Fault::kUsage if the marks would not show.
Hand hand_of(const StrokeStyle& style, Tones tones, const SketchOptions& options, double detail);

}  // namespace facesketch
