// SPDX-License-Identifier: GPL-3.0-or-later
// Messages for people: translation with _() and N_(), and formatting.
#pragma once

#include <glib/gi18n-lib.h>

#include <string>

namespace facesketch {

// printf into a string. It follows the locale, so it is for messages and never for files.
std::string format(const char* pattern, ...) G_GNUC_PRINTF(1, 2);

}  // namespace facesketch
