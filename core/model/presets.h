// SPDX-License-Identifier: GPL-3.0-or-later
// The three methods, as settings of one pipeline.
#pragma once

#include "core/model/model.h"

namespace facesketch {

struct Preset {
  Parameters parameters;
  double ridge;        // added to the diagonal of the LLE Gram matrix, as a share of its mean
  bool dictionaries;   // whether there is a detail layer
  double detail_gain;  // its strength at --detail 1
};

Preset preset(Method method);

// `base` with whatever `changes` sets. Throws Fault::kUsage if the overlap does not fit the patch.
Tuning retuned(const Parameters& base, const Tuning& changes);

// The method's preset with whatever the options set.
Parameters parameters_for(const TrainOptions& options);

// The side of the patches that are clustered and coded.
int detail_side(Method method, int patch);

}  // namespace facesketch
