// SPDX-License-Identifier: GPL-3.0-or-later
// The text of --help.
#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace facesketch::cli {

std::string general_help(std::span<const Command> commands);
std::string command_help(const Command& command, const OptionTable& table);

}  // namespace facesketch::cli
