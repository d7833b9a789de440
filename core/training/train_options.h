// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set when training.
#pragma once

#include "core/model/parameters.h"

namespace facesketch {

struct TrainOptions {
  Method method = Method::kBest;
  bool aligned = false;
  bool shareable = false;
  Parameters parameters{};
};

OptionTable option_table(TrainOptions& options);

}  // namespace facesketch
