// SPDX-License-Identifier: GPL-3.0-or-later
// Measuring how the artist's pencil behaves.
#pragma once

#include "core/model/model.h"
#include "core/training/examples.h"

namespace facesketch {

// `to_sketch` holds the sketches as drawn: registering them would soften their lines.
StrokeStyle fit_strokes(const ExampleSet& to_sketch, const Frame& frame);

}  // namespace facesketch
