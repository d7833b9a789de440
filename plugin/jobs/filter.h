// SPDX-License-Identifier: GPL-3.0-or-later
// The work of Photo to Sketch and Sketch to Photo.
#pragma once

#include <string>

#include "core/convert/convert_options.h"
#include "plugin/call/call.h"

namespace facesketch::plugin {

struct FilterSettings {
  Direction direction;
  std::string model{};
  ConvertOptions options{};
};

const char* filter_title(Direction direction);

// Returns the group that it adds above the call's layer.
Item convert_layer(const Call& call, const FilterSettings& settings);

}  // namespace facesketch::plugin
