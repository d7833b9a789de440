// SPDX-License-Identifier: GPL-3.0-or-later
// Turning any exception into words for the user.
#pragma once

#include <exception>
#include <string>

namespace facesketch {

// An Error's own message, a lack of memory said plainly, or else a report of an internal fault.
std::string describe(const std::exception& failure);

}  // namespace facesketch
