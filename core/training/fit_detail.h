// SPDX-License-Identifier: GPL-3.0-or-later
// Clustering patches and learning each cluster's joint dictionary: Wang et al., section II.
#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/training/examples.h"

namespace facesketch {

// Sets the mapping's centres and, if the method has them, its dictionaries.
void fit_detail(const ExampleSet& set, const Model& settings, Mapping& mapping,
                const Progress& progress);

}  // namespace facesketch
