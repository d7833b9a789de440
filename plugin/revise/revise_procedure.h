// SPDX-License-Identifier: GPL-3.0-or-later
// Filters > Face Sketch > Revise a Face.
#pragma once

#include "plugin/call/procedure.h"

namespace facesketch::plugin {

Procedure revise_procedure();

}  // namespace facesketch::plugin
