// SPDX-License-Identifier: GPL-3.0-or-later
// Moving each training sketch into register with its photo.
#pragma once

#include "core/model/model.h"
#include "core/training/examples.h"

namespace facesketch {

// An artist's lines lie a pixel or two from the photo's, and averaging such patches blurs them.
// Each sketch is warped onto what the other pairs make of its photo, which is in register.
// Only the method, parameters and frame of `model` count.
void register_sketches(Model model, ExampleSets& sets, const Progress& progress);

}  // namespace facesketch
