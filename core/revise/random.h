// SPDX-License-Identifier: GPL-3.0-or-later
// Random numbers that are the same at every run.
#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

namespace facesketch::revise {

// cv::RNG starts alike from seeds that are close, so they are spread by Fibonacci hashing.
inline cv::RNG random_from(std::uint64_t seed) { return {seed * 0x9e3779b97f4a7c15U}; }

}  // namespace facesketch::revise
