// SPDX-License-Identifier: GPL-3.0-or-later
// Options whose value is a colour.
#pragma once

#include <opencv2/core/matx.hpp>
#include <optional>
#include <string>

#include "core/base/option.h"

namespace facesketch {

using OptionalColour = std::optional<cv::Vec3b>;

// "#rrggbb" or a CSS name; the empty text is no colour. Throws Fault::kUsage, naming `option`.
OptionalColour parse_colour(const std::string& text, const char* option);
std::string colour_text(const OptionalColour& colour);

Option colour_option(const char* name, const char* label, const char* help, OptionalColour& colour,
                     Tier tier);

}  // namespace facesketch
