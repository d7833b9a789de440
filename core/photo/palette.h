// SPDX-License-Identifier: GPL-3.0-or-later
// The colours of a synthetic photo: those that are described, and middling ones for the rest.
#pragma once

#include <array>

#include "core/photo/darkroom.h"

namespace facesketch {

using Palette = std::array<cv::Vec3b, kMaterials>;

// Before it is known where the hair and the clothes are.
Palette first_palette(const Plate& plate, const PhotoOptions& options);

// Hair, beard and clothes that are not described are as dark as they are drawn.
Palette palette_of(const Plate& plate, const Negative& negative, const PhotoOptions& options);

}  // namespace facesketch
