// SPDX-License-Identifier: GPL-3.0-or-later
// Converting many files with one model, going on past those that fail.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/base/labels.h"
#include "core/base/progress.h"
#include "core/convert/convert.h"
#include "core/convert/convert_options.h"
#include "core/convert/plan.h"
#include "core/convert/recipe.h"
#include "core/estimate/synthesiser.h"
#include "core/image/layers.h"
#include "core/image/picture_file.h"

namespace facesketch {

struct BatchSummary {
  int done = 0;
  std::vector<LeftOut> failed;  // those that the plan refused too
  std::vector<LeftOut> notes;   // on files that were passed over, or drawn whole
};

// Saves a result to job.output in a format of its own, or throws. The folder exists.
using ResultWriter = std::function<void(const Job& job, const Conversion& result,
                                        const Recipe& made, const Resolution& resolution)>;

// Small pictures are converted several at once, and large ones one by one to bound the memory.
// With a `writer` all go one by one, so that it is called on the caller's thread only.
// The corrections of an `earlier` recipe are added to the `chosen` one's, in the pictures that they
// can follow.
BatchSummary run_batch(const Plan& plan, const std::shared_ptr<const Synthesiser>& synthesiser,
                       const Recipe& chosen, const Recipe& earlier = {},
                       const Progress& progress = {}, const ResultWriter& writer = {});

}  // namespace facesketch
