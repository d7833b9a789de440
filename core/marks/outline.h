// SPDX-License-Identifier: GPL-3.0-or-later
// The lines around a figure, and between its parts.
#pragma once

#include "core/marks/liner.h"

namespace facesketch {

// In overlapping strokes that come and go, and on hair as loose strands. Line art has it whole.
void add_outline(Liner& liner);

// The hairline and the neckline, which only line art needs: shading shows them otherwise.
void add_part_borders(Liner& liner);

}  // namespace facesketch
