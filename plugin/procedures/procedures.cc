// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedures.h"

#include <algorithm>

#include "core/base/text.h"
#include "plugin/revise/revise_procedure.h"
#include "plugin/search/search_procedure.h"

namespace facesketch::plugin {

const std::vector<Procedure>& procedures() {
  static const std::vector<Procedure> all = {filter_procedure(Direction::kToSketch),
                                             filter_procedure(Direction::kToPhoto),
                                             revise_procedure(),
                                             search_procedure(),
                                             train_procedure(),
                                             batch_procedure()};
  return all;
}

const Procedure& find_procedure(std::string_view name) {
  // GIMP asks only for the names that it was given.
  return *std::ranges::find(procedures(), name, &Procedure::name);
}

std::string argument_help(const Option& option) {
  const std::string rule = option.rule();
  return _(option.help) + (rule.empty() ? "" : " (" + rule + ")");
}

}  // namespace facesketch::plugin
