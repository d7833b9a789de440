// SPDX-License-Identifier: GPL-3.0-or-later
// Making the wash and the exemplars of one direction.
#pragma once

#include "core/model/model.h"
#include "core/training/examples.h"

namespace facesketch {

// The mapping has one flat cluster and no dictionaries yet.
Mapping fit_mapping(const ExampleSet& set, const Preset& preset, int patch);

}  // namespace facesketch
