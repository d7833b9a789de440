// SPDX-License-Identifier: GPL-3.0-or-later
// What the command shows: results on standard output, messages and progress on standard error.
#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/image/folder.h"

namespace facesketch::cli {

// As it is: pass users' text through printable first.
void print(const std::string& text);

// One line, after the program's name.
void tell(const std::string& message);
void tell(const std::vector<LeftOut>& left_out);

// Shows a progress line if standard error is a terminal. The next print or tell removes it.
Progress terminal_progress();
void clear_progress();

}  // namespace facesketch::cli
