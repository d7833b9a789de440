// SPDX-License-Identifier: GPL-3.0-or-later
// The options that most jobs have.
#pragma once

#include "core/base/option.h"

namespace facesketch {

// The argument of set_threads.
Option threads_option(int& threads);

// The argument of OutputGuard.
Option force_option(bool& force);

}  // namespace facesketch
