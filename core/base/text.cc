// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/text.h"

#include <cstdarg>

namespace facesketch {

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  g_autofree char* text = g_strdup_vprintf(pattern, arguments);
  va_end(arguments);
  return text;
}

}  // namespace facesketch
