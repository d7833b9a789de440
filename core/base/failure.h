// SPDX-License-Identifier: GPL-3.0-or-later
// Turning any exception into words for the user.
#pragma once

#include <exception>

#include "core/base/error.h"

namespace facesketch {

// An Error as it is, a lack of memory said plainly, or else a report of an internal fault.
Error as_error(const std::exception& failure);

}  // namespace facesketch
