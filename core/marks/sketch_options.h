// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set about a drawing.
#pragma once

#include "core/base/option.h"

namespace facesketch {

enum class Background { kPaper, kDrawn, kTransparent };

struct SketchOptions {
  double strokes = 1;
  double line_weight = 1;
  double darkness = 1;
  Background background = Background::kPaper;
  bool operator==(const SketchOptions&) const = default;
};

OptionTable option_table(SketchOptions& options);

}  // namespace facesketch
