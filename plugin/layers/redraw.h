// SPDX-License-Identifier: GPL-3.0-or-later
// Drawing a group again in its place.
#pragma once

#include "plugin/layers/result.h"

namespace facesketch::plugin {

// Gives our layers in `group` the pixels and bounds of `fresh`, and changes nothing else. One that
// has been painted on stays as it is. It throws before its first change, if at all. Returns what
// the user should be told; mostly nothing.
std::string redraw(Item group, const ResultGroup& fresh);

}  // namespace facesketch::plugin
