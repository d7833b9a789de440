// SPDX-License-Identifier: GPL-3.0-or-later
// Memory in huge pages. Faulting in ordinary ones takes a third of the time of a drawing, and
// longer than reading a cached index into them.
#pragma once

#include <cstddef>
#include <memory>

namespace facesketch {

// Uninitialised, and aligned for any vector. Throws std::bad_alloc.
std::shared_ptr<void> large_buffer(size_t size);

// Has malloc serve from such pages, and keep what is freed. Call it first in main().
void prepare_heap();

// Gives each thread a heap of its own, which is slower to start but never waits for another. It has
// no effect once a second thread has run.
void split_heap();

// Faults in as much of that heap as any drawing needs, for a thread that has time to spare.
void warm_heap();

}  // namespace facesketch
