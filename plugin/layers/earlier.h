// SPDX-License-Identifier: GPL-3.0-or-later
// Finding a result that is already in the image, and drawing it again in its place.
#pragma once

#include "plugin/layers/result.h"

namespace facesketch::plugin {

// The group that was made in this direction and is, or holds, the layer; else kNoItem.
Item earlier_result(Item layer, Direction direction);

// What the group was made from. Throws an Error that says what to do if that is gone.
Item source_of(Item group);

void link_to_source(Item group, Item source);

// Of the layers that we gave it.
cv::Rect bounds_of_result(Item group);

// Gives our layers in `group` the pixels of `fresh`, and changes nothing else. One that has been
// painted on stays as it is. Returns what the user should be told; mostly nothing.
std::string redraw(Item group, const ResultGroup& fresh);

}  // namespace facesketch::plugin
