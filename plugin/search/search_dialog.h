// SPDX-License-Identifier: GPL-3.0-or-later
// The dialog of Search Photos by Sketch.
#pragma once

#include "plugin/search/search_job.h"

namespace facesketch::plugin {

// Searches as often as the user asks, and returns the last ranking. Throws Fault::kCancelled if it
// is closed without one.
Ranking run_search_dialog(const Call& call, SearchSettings& settings);

}  // namespace facesketch::plugin
