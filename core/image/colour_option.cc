// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/colour_option.h"

#include <pango/pango.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {

OptionalColour parse_colour(const std::string& text, const char* option) {
  if (text.empty()) return std::nullopt;
  PangoColor colour;
  if (pango_color_parse(&colour, text.c_str()) == FALSE) {
    throw Error(Fault::kUsage,
                format(_("The option “%s” must be a colour, as #rrggbb or a CSS name, not “%s”."),
                       option, printable(text).c_str()));
  }
  return cv::Vec3b(colour.red >> 8, colour.green >> 8, colour.blue >> 8);
}

std::string colour_text(const OptionalColour& colour) {
  return colour ? format("#%02x%02x%02x", (*colour)[0], (*colour)[1], (*colour)[2]) : "";
}

Option colour_option(const char* name, const char* label, const char* help, OptionalColour& colour,
                     Tier tier) {
  return {.name = name,
          .label = label,
          .help = help,
          .field = {std::string(), [&colour] { return OptionValue(colour_text(colour)); },
                    [&colour, name](const OptionValue& text) {
                      colour = parse_colour(std::get<std::string>(text), name);
                    }},
          .placeholder = "COLOUR",
          .tier = tier,
          .text = TextKind::kColour};
}

}  // namespace facesketch
