// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/common_options.h"

#include "core/base/text.h"

namespace facesketch {

Option threads_option(int& threads) {
  return {.name = "threads",
          .label = N_("Threads"),
          .help = N_("How many processor cores to use; 0 uses them all"),
          .field = field(threads),
          .valid = {0, 1024},
          .slider = {0, 32},
          .tier = Tier::kOwn};
}

Option force_option(bool& force) {
  return {.name = "force",
          .label = N_("Replace e_xisting files"),
          .help = N_("Replace results that exist already. An input is never replaced"),
          .field = field(force),
          .tier = Tier::kOwn,
          .lifetime = Lifetime::kOneRun};
}

}  // namespace facesketch
