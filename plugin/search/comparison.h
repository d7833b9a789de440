// SPDX-License-Identifier: GPL-3.0-or-later
// Comparing a candidate with the sketch.
#pragma once

#include "core/search/report.h"

namespace facesketch::plugin {

// Shows a new image: the photo at half opacity over the sketch, eyes on eyes. The sketch's own
// image may be exported for an appeal, so no photo ever enters it.
void open_comparison(const Sketch& sketch, const Candidate& candidate);

}  // namespace facesketch::plugin
