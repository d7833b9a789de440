// SPDX-License-Identifier: GPL-3.0-or-later
// Writing files whole, and finding the files that are installed with the program.
#pragma once

#include <filesystem>
#include <string_view>

namespace facesketch {

enum class Readers { kAnyone, kOwner };

// Replaces `path` with `bytes`, or leaves it as it was and throws.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                Readers readers = Readers::kAnyone);

// A file shipped with facesketch, such as "starter.fsm", found relative to the running program.
std::filesystem::path data_file(std::string_view name);

}  // namespace facesketch
