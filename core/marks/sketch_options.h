// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set about a drawing.
#pragma once

#include "core/base/option.h"
#include "core/image/colour_option.h"

namespace facesketch {

enum class Background { kPaper, kDrawn, kTransparent };

inline constexpr double kStylesAngle = -181;

// Up to this, a fade only lets the drawing trail off where it is cut.
inline constexpr double kUsualFade = 0.25;

struct SketchOptions {
  int medium = 0;      // 0 is the style's own, and the others count through media()
  std::string like{};  // the file of a drawing
  double freedom = 0.5;
  double strokes = 1;
  double line_weight = 1;
  double darkness = 1;
  Background background = Background::kPaper;
  double hatching = 1;
  double hatch_angle = kStylesAngle;
  double looseness = 1;
  double skin_marks = 1;
  double clothes = 1;
  double fade = kUsualFade;
  double pen_width = 0;  // millimetres; 0 is the medium's own strokes
  OptionalColour paper{};
  OptionalColour pigment{};
  bool operator==(const SketchOptions&) const = default;
};

OptionTable option_table(SketchOptions& options);

// Whether the option is about planned strokes, so has no meaning for marks that are copied.
bool needs_strokes(const Option& option);

// The name of the first such option that is set; null if none is.
const char* option_for_strokes(SketchOptions options);

}  // namespace facesketch
