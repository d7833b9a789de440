// SPDX-License-Identifier: GPL-3.0-or-later
// The shoulders that are supplied where a drawing ends.
#pragma once

#include "core/photo/darkroom.h"

namespace facesketch {

// Beyond the marks, the network lets the clothes spread and the neck fade into them. This trims
// them to usual shoulders in a plain shirt.
void tailor_bust(const Plate& plate, Negative& negative);

}  // namespace facesketch
