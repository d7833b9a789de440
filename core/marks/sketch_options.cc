// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/sketch_options.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/marks/medium.h"

namespace facesketch {

OptionTable option_table(SketchOptions& options) {
  std::vector<Choice> choices = {{"auto", N_("The style’s own")}};
  for (const Medium& medium : media()) choices.push_back({medium.name, medium.label});
  return {
      {.name = "medium",
       .label = N_("Medium"),
       .help = N_("What it is drawn with"),
       .field = field(options, &SketchOptions::medium),
       .choices = choices,
       .tier = Tier::kOwn},
      {.name = "like",
       .label = N_("Like a drawing"),
       .help = N_("Draw with the marks, colours and paper of this drawing"),
       .field = field(options, &SketchOptions::like),
       .placeholder = "DRAWING",
       .text = TextKind::kFile},
      {.name = "freedom",
       .label = N_("Freedom"),
       .help = N_("With the marks of a drawing: from a faithful likeness at 0 to a free hand at 1"),
       .field = field(options, &SketchOptions::freedom),
       .valid = {0, 1}},
      {.name = "strokes",
       .label = N_("S_trokes"),
       .help = N_("How strongly lines and hatching show; 0 leaves only soft shading"),
       .field = field(options, &SketchOptions::strokes),
       .valid = {0, 2},
       .tier = Tier::kMore},
      {.name = "line-weight",
       .label = N_("Line _weight"),
       .help = N_("How broad the point is, compared with the style's own"),
       .field = field(options, &SketchOptions::line_weight),
       .valid = {0.25, 3},
       .slider = {0.5, 2}},
      {.name = "darkness",
       .label = N_("Dar_kness"),
       .help = N_("How hard the hand presses, compared with the style's own"),
       .field = field(options, &SketchOptions::darkness),
       .valid = {0.25, 2}},
      {.name = "background",
       .label = N_("_Background"),
       .help = N_("Leave the paper blank around the sitter, draw the surroundings too, or put the "
                  "marks on transparency"),
       .field = field(options, &SketchOptions::background),
       .choices = {{"paper", N_("Blank paper")},
                   {"drawn", N_("Drawn")},
                   {"transparent", N_("Transparent")}}},
      {.name = "hatching",
       .label = N_("Hatching"),
       .help =
           N_("How much shading there is; 0 is line art, and above 1 less of it is rubbed smooth"),
       .field = field(options, &SketchOptions::hatching),
       .valid = {0, 2},
       .tier = Tier::kMore},
      {.name = "hatch-angle",
       .label = N_("Hatch angle"),
       .help = N_("The lean of the hatching, in degrees anticlockwise from the horizontal; -181 is "
                  "the style's own"),
       .field = field(options, &SketchOptions::hatch_angle),
       .valid = {-180, 180},
       .tier = Tier::kMore},
      {.name = "looseness",
       .label = N_("Looseness"),
       .help = N_(
           "How free the hand is: from careful, short strokes to quick, long ones that overshoot"),
       .field = field(options, &SketchOptions::looseness),
       .valid = {0, 2},
       .tier = Tier::kMore},
      {.name = "skin-marks",
       .label = N_("Marks on skin"),
       .help = N_("How much of the skin's lines and hatching is drawn; 0 leaves it smooth"),
       .field = field(options, &SketchOptions::skin_marks),
       .valid = {0, 2},
       .tier = Tier::kMore},
      {.name = "clothes",
       .label = N_("Clothes"),
       .help = N_("How finished the clothes are: from a few lines at 0 to all their shading at 2"),
       .field = field(options, &SketchOptions::clothes),
       .valid = {0, 2},
       .tier = Tier::kMore},
      {.name = "fade",
       .label = N_("Fade"),
       .help = N_("How soon the drawing trails off below the head; 0 draws the whole figure"),
       .field = field(options, &SketchOptions::fade),
       .valid = {0, 1},
       .tier = Tier::kMore},
      {.name = "pen-width",
       .label = N_("Pen width"),
       .help = N_("For a plotter: every stroke has this width in millimetres, and darks are built "
                  "from repeated strokes; 0 is the medium's own strokes"),
       .field = field(options, &SketchOptions::pen_width),
       .valid = {0.05, 5},
       .tier = Tier::kOutput},
      colour_option("paper", N_("Paper"),
                    N_("The colour of the paper, in place of the medium's own"), options.paper,
                    Tier::kMore),
      colour_option("pigment", N_("Pigment"),
                    N_("The colour of the marks, in place of the medium's own"), options.pigment,
                    Tier::kMore),
  };
}

bool needs_strokes(const Option& option) {
  constexpr std::array<std::string_view, 6> kNames = {"medium",    "hatching",   "hatch-angle",
                                                      "looseness", "skin-marks", "pen-width"};
  return std::ranges::find(kNames, option.name) != kNames.end();
}

const char* option_for_strokes(SketchOptions options) {
  for (const Option& option : option_table(options)) {
    if (needs_strokes(option) && option.value() != option.default_value()) return option.name;
  }
  return nullptr;
}

}  // namespace facesketch
