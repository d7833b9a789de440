// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the files that are installed with the program.
#pragma once

#include <filesystem>
#include <string_view>

namespace facesketch {

// The folder that holds the running program.
std::filesystem::path program_folder();

// A file shipped with facesketch, such as "starter.fsm": in data/ beside the running program, or in
// ../share/facesketch/.
std::filesystem::path data_file(std::string_view name);

// Makes _() translate, from the catalogues that are installed with the program.
void bind_translations();

}  // namespace facesketch
