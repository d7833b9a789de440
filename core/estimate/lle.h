// SPDX-License-Identifier: GPL-3.0-or-later
// Locally linear embedding: a patch as a mixture of its neighbours.
#pragma once

#include <span>
#include <vector>

#include "core/estimate/exemplars.h"

namespace facesketch {

// Liu et al., equations 1 to 3: the weights, summing to one, that best rebuild the query from its
// neighbours. `ridge` times the mean diagonal of the Gram matrix is added to that diagonal.
std::vector<double> lle_weights(const PatchQuery& query, std::span<const Exemplar> exemplars,
                                std::span<const Neighbour> neighbours, double ridge);

// Liu et al., equation 4: adds the same mixture of the neighbours' residuals to `patch`.
void add_mixture(std::span<const Exemplar> exemplars, std::span<const Neighbour> neighbours,
                 std::span<const double> weights, int side, std::span<float> patch);

}  // namespace facesketch
