// SPDX-License-Identifier: GPL-3.0-or-later
// The papers' parameters, with the names and ranges that they have as options and in a model file.
#pragma once

#include "core/base/option.h"

namespace facesketch {

enum class Direction { kToSketch, kToPhoto };
enum class Method { kBest, kLiu2005, kWang2011 };

// Where a patch's neighbours are looked for.
enum class NeighbourSearch { kPreset, kPosition, kCluster };

// Those that can change after training. Each default stands for "as the method has it" in training,
// and for "as the model has it" in a conversion.
struct Tuning {
  int overlap = -1;    // pixels that adjacent patches share, fewer than the patch has
  int neighbours = 0;  // K
  NeighbourSearch search = NeighbourSearch::kPreset;
  double lambda = 0;  // sparsity at synthesis
  bool operator==(const Tuning&) const = default;
};

// A zero stands for the method's own value, and does not occur in a model.
struct Parameters {
  int patch = 0;  // side in pixels of the face frame
  int clusters = 0;
  int atoms = 0;    // in each cluster's dictionary
  double beta = 0;  // sparsity in dictionary learning
  Tuning tuning{};
};

OptionTable option_table(Tuning& tuning);
OptionTable option_table(Parameters& parameters);
Option method_option(Method& method);

}  // namespace facesketch
