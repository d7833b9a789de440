// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to Sketch and Sketch to Photo on a layer.
#pragma once

#include "plugin/call/call.h"
#include "plugin/layers/recipe.h"
#include "plugin/layers/retouching.h"

namespace facesketch::plugin {

const char* filter_title(Direction direction);

// Adds the result above the call's layer, or puts it in the place of `earlier` if that is not
// kNoItem, in one undo step. A page of a new size goes into a new image. Returns the group.
Item convert_layer(const Call& call, Item earlier, const FilterSettings& settings,
                   const RetouchingOptions& retouching);

}  // namespace facesketch::plugin
