// SPDX-License-Identifier: GPL-3.0-or-later
// Starting from an earlier recipe.
#pragma once

#include "core/convert/recipe.h"
#include "plugin/call/call.h"

namespace facesketch::plugin {

// Gives `chosen` the earlier one's look. A dialog starts from all of it, Repeat keeps the last
// look, and a script whatever it has given. Throws Fault::kFile for a file that is lost, unless a
// dialog can ask for it.
void take_look_of(const Recipe& earlier, GimpRunMode mode, Recipe& chosen);

}  // namespace facesketch::plugin
