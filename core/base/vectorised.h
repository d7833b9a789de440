// SPDX-License-Identifier: GPL-3.0-or-later
// For a function of plain loops that the compiler turns into vector code: it is built for wider
// vectors too, and the loader picks. Loops that need more than that use Highway.
#pragma once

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
