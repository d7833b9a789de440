// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/sketch_options.h"

#include "core/base/text.h"

namespace facesketch {

OptionTable option_table(SketchOptions& options) {
  return {
      {.name = "strokes",
       .label = N_("S_trokes"),
       .help = N_("How strongly pencil lines and hatching show; 0 leaves only soft shading"),
       .field = field(options, &SketchOptions::strokes),
       .valid = {0, 2}},
      {.name = "line-weight",
       .label = N_("Line _weight"),
       .help = N_("How broad the pencil's point is, compared with the style's own"),
       .field = field(options, &SketchOptions::line_weight),
       .valid = {0.25, 3},
       .slider = {0.5, 2}},
      {.name = "darkness",
       .label = N_("Dar_kness"),
       .help = N_("How hard the pencil is pressed, compared with the style's own"),
       .field = field(options, &SketchOptions::darkness),
       .valid = {0.25, 2}},
      {.name = "background",
       .label = N_("_Background"),
       .help = N_("Leave the paper blank around the sitter, draw the surroundings too, or put the "
                  "graphite on transparency"),
       .field = field(options, &SketchOptions::background),
       .choices = {{"paper", N_("Blank paper")},
                   {"drawn", N_("Drawn")},
                   {"transparent", N_("Transparent")}}},
  };
}

}  // namespace facesketch
