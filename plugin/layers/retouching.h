// SPDX-License-Identifier: GPL-3.0-or-later
// Channels and paths that help to retouch a result.
#pragma once

#include "compat.h"
#include "core/convert/convert.h"

namespace facesketch::plugin {

struct RetouchingOptions {
  bool channels = false;
  bool paths = false;
};

OptionTable option_table(RetouchingOptions& options);

// `corner` is where the result lies in the image.
void add_retouching(Image image, cv::Point corner, const Conversion& conversion,
                    const RetouchingOptions& options, bool translated);

}  // namespace facesketch::plugin
