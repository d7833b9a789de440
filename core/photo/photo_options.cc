// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo_options.h"

#include "core/base/text.h"

namespace facesketch {

OptionTable option_table(PhotoOptions& options) {
  return {
      {.name = "colour",
       .label = N_("Colo_ur"),
       .help = N_("Guess colours. A drawing does not say what colour anyone is, so they come from "
                  "the style's examples"),
       .field = field(options, &PhotoOptions::colour),
       .needs_colour = true},
  };
}

}  // namespace facesketch
