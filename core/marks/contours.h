// SPDX-License-Identifier: GPL-3.0-or-later
// The lines of a drawing: its outline, its features, and the valleys of the picture.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

Strokes plan_contours(const Study& study, const Emphasis& emphasis, const Hand& hand);

}  // namespace facesketch
