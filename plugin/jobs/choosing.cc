// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/choosing.h"

#include "core/base/error.h"
#include "core/convert/following.h"

namespace facesketch::plugin {

void take_look_of(const Recipe& earlier, GimpRunMode mode, Recipe& chosen) {
  Recipe look{chosen.direction, earlier.model, without_corrections(earlier.options)};
  const OptionTable from = option_table(look);
  for (const Option& option : option_table(chosen)) {
    const bool keeps =
        mode == GIMP_RUN_WITH_LAST_VALS
            ? option.lifetime == Lifetime::kRemembered
            : mode == GIMP_RUN_NONINTERACTIVE && option.value() != option.default_value();
    if (!keeps) option.set(find_option(from, option.name).value());
  }
  const std::string lost = lost_files(earlier, chosen);
  if (!lost.empty() && mode != GIMP_RUN_INTERACTIVE) throw Error(Fault::kFile, lost);
  if (!lost.empty()) gimp_message(lost.c_str());
}

}  // namespace facesketch::plugin
