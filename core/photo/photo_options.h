// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set about a synthetic photo.
#pragma once

#include "core/base/option.h"

namespace facesketch {

struct PhotoOptions {
  bool colour = false;
  bool operator==(const PhotoOptions&) const = default;
};

OptionTable option_table(PhotoOptions& options);

}  // namespace facesketch
