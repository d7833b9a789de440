// SPDX-License-Identifier: GPL-3.0-or-later
// For a function of plain loops that the compiler turns into vector code: it is built for wider
// vectors too, and the loader picks. Loops that need more than that use Highway.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define FACESKETCH_VECTORISED \
  __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FACESKETCH_VECTORISED
#endif

// Before a loop in which no round reads or writes what another one writes.
#ifdef __clang__
#define FACESKETCH_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define FACESKETCH_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace facesketch {

inline constexpr int kLongestRun = 16;

// A loop from 0 to `count`, for rows so short that their odd ends would take most of the time. It
// goes by whole vectors, of which the last overlaps the one before, so `body` may see a place
// twice.
template <int kRun = kLongestRun, typename Body>
void in_runs(int count, const Body& body) {
  if constexpr (kRun > 1) {
    if (count < kRun) return in_runs<kRun / 2>(count, body);
  }
  for (int start = 0; start < count; start += kRun) {
    const std::ptrdiff_t first = std::min(start, count - kRun);
    FACESKETCH_INDEPENDENT
#pragma GCC unroll 1
    for (std::ptrdiff_t i = 0; i < kRun; ++i) body(first + i);
  }
}

}  // namespace facesketch
