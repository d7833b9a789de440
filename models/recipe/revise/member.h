// SPDX-License-Identifier: GPL-3.0-or-later
// One of the generated faces that the population is learned from.
#pragma once

#include <filesystem>

#include "core/revise/population.h"

namespace facesketch::revise {

struct Member {
  std::filesystem::path photo;
  std::filesystem::path parts;
  int cohort = 0;
  Face face{};
};

// Fills in all but the cohorts' pictures.
Population fit_shapes(const std::vector<Member>& members);

void average_pictures(const std::vector<Member>& members, const Shape& usual, Cohort& cohort);

}  // namespace facesketch::revise
