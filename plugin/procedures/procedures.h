// SPDX-License-Identifier: GPL-3.0-or-later
// All the procedures of the plug-in.
#pragma once

#include <string_view>

#include "core/model/parameters.h"
#include "plugin/call/procedure.h"

namespace facesketch::plugin {

const std::vector<Procedure>& procedures();
const Procedure& find_procedure(std::string_view name);

// An option's help, with what it allows, for the Procedure Browser.
std::string argument_help(const Option& option);

Procedure filter_procedure(Direction direction);
Procedure train_procedure();
Procedure batch_procedure();

}  // namespace facesketch::plugin
