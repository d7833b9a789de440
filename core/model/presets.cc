// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/presets.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

Preset preset(Method method) {
  constexpr NeighbourSearch kNearby = NeighbourSearch::kPosition;
  switch (method) {
    case Method::kLiu2005:
      return {{13, 20, 128, 0.05, {9, 5, kNearby, 0.1}}, 0.01, false, 0};
    case Method::kWang2011:
      return {{9, 20, 128, 0.05, {7, 5, kNearby, 0.1}}, 0.01, true, 1};
    case Method::kBest:
      break;
  }
  return {{16, 20, 64, 0.05, {11, 18, kNearby, 0.1}}, 0.45, true, 0.12};
}

Tuning retuned(const Parameters& base, const Tuning& changes) {
  Tuning tuning = base.tuning;
  if (changes.overlap >= 0) tuning.overlap = changes.overlap;
  if (changes.neighbours > 0) tuning.neighbours = changes.neighbours;
  if (changes.search != NeighbourSearch::kPreset) tuning.search = changes.search;
  if (changes.lambda > 0) tuning.lambda = changes.lambda;
  if (tuning.overlap >= base.patch) {
    throw Error(Fault::kUsage,
                format(_("The overlap is %d, but it must be less than the patch size, %d."),
                       tuning.overlap, base.patch));
  }
  return tuning;
}

Parameters parameters_for(const TrainOptions& options) {
  Parameters parameters = preset(options.method).parameters;
  if (options.patch > 0) {
    parameters.tuning.overlap = parameters.tuning.overlap * options.patch / parameters.patch;
    parameters.patch = options.patch;
  }
  if (options.clusters > 0) parameters.clusters = options.clusters;
  if (options.atoms > 0) parameters.atoms = options.atoms;
  if (options.beta > 0) parameters.beta = options.beta;
  parameters.tuning = retuned(parameters, options.tuning);
  return parameters;
}

int detail_side(Method method, int patch) {
  return method == Method::kBest ? std::max(4, patch / 2) : patch;
}

}  // namespace facesketch
