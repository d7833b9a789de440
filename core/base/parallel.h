// SPDX-License-Identifier: GPL-3.0-or-later
// Loops over OpenCV's thread pool.
#pragma once

#include <functional>
#include <string>

#include "core/base/progress.h"

namespace facesketch {

// Limits the threads of every later job; 0 means one for each core.
void set_threads(int threads);

// Calls body(0) to body(count - 1) in any order. A loop inside another runs on its caller's thread.
// After an exception no more calls start, and it is rethrown here with its type.
void parallel_for(int count, const std::function<void(int)>& body);

// The same, reporting the share of calls finished as `stage`.
void parallel_for(int count, const Progress& progress, const std::string& stage,
                  const std::function<void(int)>& body);

}  // namespace facesketch
