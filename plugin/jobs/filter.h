// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to Sketch and Sketch to Photo on a layer.
#pragma once

#include "plugin/layers/earlier.h"
#include "plugin/layers/retouching.h"

namespace facesketch::plugin {

const char* filter_title(Direction direction);

// What a call works on, as it is at one moment.
struct Sitter : EarlierSource {
  Item layer;    // that is read
  Item earlier;  // the group that is drawn again, or kNoItem
};

Sitter read_sitter(const Call& call, Direction direction);

// Adds the result above the sitter's layer, or puts it in the place of the earlier group, in one
// undo step. A page of a new size goes into a new image. Returns the group, and makes `recipe` that
// of the result.
Item convert_layer(const Call& call, const Sitter& sitter, Recipe& recipe,
                   const RetouchingOptions& retouching);

}  // namespace facesketch::plugin
