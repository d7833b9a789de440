// SPDX-License-Identifier: GPL-3.0-or-later
// A drawing as paths, for vector editors and pen plotters.
#pragma once

#include <string>

#include "core/image/picture_file.h"
#include "core/marks/drawing.h"

namespace facesketch {

// Each stroke is its centre line, in pieces of one width and opacity. The page is the source's size
// at its resolution. Tone that is rubbed in has no path, and is left out.
std::string svg_of(const Drawing& drawing, const Turn& turn, const Resolution& resolution,
                   bool with_paper);

}  // namespace facesketch
