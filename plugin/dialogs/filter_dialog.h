// SPDX-License-Identifier: GPL-3.0-or-later
// The dialog of Photo to Sketch and Sketch to Photo.
#pragma once

#include "plugin/dialogs/preview.h"

namespace facesketch::plugin {

// Returns when the user accepts the settings. Throws Fault::kCancelled otherwise.
void run_filter_dialog(const Call& call, const Source& source, Recipe& recipe, Confining confining);

}  // namespace facesketch::plugin
