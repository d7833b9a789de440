// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the files that are installed with the program.
#pragma once

#include <filesystem>
#include <string_view>

namespace facesketch {

// Call it first in main(), with argv[0], which is all that tells where the program is on a system
// without /proc. From then on _() translates.
void start_program(const char* name);

// The folder that holds the running program.
std::filesystem::path program_folder();

// A file shipped with facesketch, such as "starter.fsm": in data/ beside the running program, or in
// ../share/facesketch/.
std::filesystem::path data_file(std::string_view name);

}  // namespace facesketch
