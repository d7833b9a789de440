// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/train_options.h"

#include "core/base/text.h"

namespace facesketch {

OptionTable option_table(TrainOptions& options) {
  const OptionTable table = {
      {.name = "shareable",
       .label = N_("Sharea_ble"),
       .help = N_("Store only averages of many faces and no picture of any sitter, so that the "
                  "style can be passed on"),
       .field = field(options, &TrainOptions::shareable)},
      {.name = "aligned",
       .label = N_("Already ali_gned"),
       .help = N_("All photos and sketches are cropped alike, so no face is looked for"),
       .field = field(options, &TrainOptions::aligned)},
      method_option(options.method)};
  return table + option_table(options.parameters);
}

}  // namespace facesketch
