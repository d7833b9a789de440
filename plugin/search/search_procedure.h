// SPDX-License-Identifier: GPL-3.0-or-later
// Search Photos by Sketch.
#pragma once

#include "plugin/call/procedure.h"

namespace facesketch::plugin {

Procedure search_procedure();

}  // namespace facesketch::plugin
