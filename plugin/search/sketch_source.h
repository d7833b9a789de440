// SPDX-License-Identifier: GPL-3.0-or-later
// The layers that a search takes as sketches.
#pragma once

#include <vector>

#include "core/search/report.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

struct SketchSource {
  Sketch sketch;  // its eyes are not known yet
  cv::Mat1b selection;
};

// The call's layer. For a synthetic photo it is the drawing that this was made from, if that is
// still open.
SketchSource read_sketch(const Call& call);

// With `combine`, that of each visible layer in the call's group.
std::vector<SketchSource> read_sketches(const Call& call, bool combine);

}  // namespace facesketch::plugin
