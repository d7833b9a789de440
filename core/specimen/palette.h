// SPDX-License-Identifier: GPL-3.0-or-later
// The tones and colours of a specimen, and the medium that comes nearest to them.
#pragma once

#include <array>

#include "core/model/model.h"

namespace facesketch {

struct Palette {
  // Grey levels, as seen from a little way off.
  float paper;
  float darkest;
  float hair;
  float skin;
  float highlight;
  float white;  // of any heightening

  std::array<cv::Vec3f, 256> colours;  // the usual one at each grey level
  bool grey;
  StrokeStyle style;

  // The darkest level that a new drawing may have.
  [[nodiscard]] float deepest() const { return 0.8F * darkest; }
};

Palette palette_of(const Specimen& specimen);

}  // namespace facesketch
