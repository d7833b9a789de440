// SPDX-License-Identifier: GPL-3.0-or-later
// Named presets, which both GIMPs and the command share.
#pragma once

#include "core/convert/recipe.h"
#include "plugin/call/settings.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

// A list to choose a look from, or to name the present one in. `recipe` holds the settings'
// variables.
GtkWidget* preset_controls(Settings& settings, Recipe& recipe);

}  // namespace facesketch::plugin
