// SPDX-License-Identifier: GPL-3.0-or-later
// Opening a search's candidate in the image.
#pragma once

#include "core/search/gallery.h"
#include "plugin/call/call.h"

namespace facesketch::plugin {

// Adds the candidate's photo above the call's layer, with its eyes on the sketch's.
void add_candidate_layer(const Call& call, const Candidate& candidate, const Eyes& sketch_eyes);

}  // namespace facesketch::plugin
