// SPDX-License-Identifier: GPL-3.0-or-later
// Turning a path and the pressure along it into a stroke.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/stroke.h"

namespace facesketch {

// The width and opacity with which a medium gives the darkness `load` times that of an opaque
// stroke of the width `usual`.
StrokePoint pressed(const Medium& medium, cv::Point2f at, float usual, float load,
                    float most_opacity);

// Adds a line with the medium's own point, times `size`. Its pressures run from 0 to about 1; it is
// broken wherever they fall to nothing, and each piece tapers. With `softness` it is broader and
// fainter, as when a dry medium is laid on its side. A stencil's line is even, bridges small gaps
// and has no small pieces.
void add_line(const Hand& hand, const Path& path, std::vector<float> pressures, float size,
              Strokes& strokes, float softness = 0);

}  // namespace facesketch
