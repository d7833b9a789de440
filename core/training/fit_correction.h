// SPDX-License-Identifier: GPL-3.0-or-later
// Training the correction to the estimate of a sketch.
#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/training/examples.h"

namespace facesketch {

// With fewer pairs, it learns those sitters and not the artist.
inline constexpr int kLeastPairsCorrected = 16;

// The weights for Mapping::correction. The model's exemplars are the set's examples, in order.
cv::Mat1f fit_correction(const ExampleSet& set, const Model& model, const Progress& progress);

}  // namespace facesketch
