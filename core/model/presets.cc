// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/presets.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

Preset preset(Method method) {
  const auto parameters = [](int patch, int overlap, int neighbours, int atoms) -> Parameters {
    return {.patch = patch,
            .clusters = 20,
            .atoms = atoms,
            .beta = 0.05,
            .tuning = {overlap, neighbours, NeighbourSearch::kPosition, /*lambda=*/0.1}};
  };
  switch (method) {
    case Method::kLiu2005:
      return {
          .parameters = parameters(/*patch=*/13, /*overlap=*/9, /*neighbours=*/5, /*atoms=*/128),
          .ridge = 0.01};
    case Method::kWang2011:
      return {.parameters = parameters(/*patch=*/9, /*overlap=*/7, /*neighbours=*/5, /*atoms=*/128),
              .ridge = 0.01,
              .detail_gain = 1,
              .dictionaries = true};
    case Method::kBest:
      break;
  }
  return {.parameters = parameters(/*patch=*/16, /*overlap=*/10, /*neighbours=*/18, /*atoms=*/64),
          .ridge = 0.45,
          .detail_gain = 0.12,
          .dictionaries = true,
          .isolates_subject = true,
          .wash = true,
          .edge_features = true,
          .mirrors = true,
          .tapered = true,
          .half_size_detail = true,
          .registers = true,
          .corrected = true,
          .strokes = true};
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

Parameters parameters_for(Method method, const Parameters& changes) {
  Parameters parameters = preset(method).parameters;
  if (changes.patch > 0) {
    parameters.tuning.overlap = parameters.tuning.overlap * changes.patch / parameters.patch;
    parameters.patch = changes.patch;
  }
  if (changes.clusters > 0) parameters.clusters = changes.clusters;
  if (changes.atoms > 0) parameters.atoms = changes.atoms;
  if (changes.beta > 0) parameters.beta = changes.beta;
  parameters.tuning = retuned(parameters, changes.tuning);
  return parameters;
}

int Preset::detail_side(int patch) const {
  constexpr int kLeastSide = 4;
  return half_size_detail ? std::max(kLeastSide, patch / 2) : patch;
}

}  // namespace facesketch
