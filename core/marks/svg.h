// SPDX-License-Identifier: GPL-3.0-or-later
// A drawing as paths, for vector editors and pen plotters.
#pragma once

#include <string>

#include "core/image/picture_file.h"
#include "core/marks/drawing.h"

namespace facesketch {

// Each stroke is one path along its centre line, and each colour a numbered layer, in the order for
// plotting. The paper is no shape, so it is not plotted. The page is the source's size
// at its resolution. Tone that is rubbed in has no path, and is left out.
std::string svg_of(const Drawing& drawing, const Turn& turn, const Resolution& resolution,
                   bool with_paper);

}  // namespace facesketch
