// SPDX-License-Identifier: GPL-3.0-or-later
// From a negative to a person in colour.
#pragma once

#include "core/photo/palette.h"

namespace facesketch {

// RGB multiplied by the matte, and the matte. Each material has the palette's colour as its median,
// and the skin has it on the cheeks.
cv::Mat4b print_of(const Plate& plate, const Negative& negative, const Palette& palette);

}  // namespace facesketch
