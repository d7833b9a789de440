// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to Sketch and Sketch to Photo.
#pragma once

#include <string>

#include "core/base/options.h"
#include "plugin/procedure.h"

namespace facesketch::plugin {

struct FilterSettings {
  Direction direction;
  std::string model{};
  ConvertOptions options{};
};

const char* filter_title(Direction direction);

Procedure filter_procedure(Direction direction);

}  // namespace facesketch::plugin
