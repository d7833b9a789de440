// SPDX-License-Identifier: GPL-3.0-or-later
// The animated caricature of appeals: one of its frames may be the one that somebody knows.
#pragma once

#include <filesystem>
#include <string>

#include "core/revise/sitter.h"

namespace facesketch::revise {

bool is_loop_file(const std::filesystem::path& path);

// The bytes of a GIF that swings for ever between minus and plus the revision's caricature.
std::string caricature_loop(const Sitter& sitter, const Revision& revision,
                            const std::string& comment);

}  // namespace facesketch::revise
