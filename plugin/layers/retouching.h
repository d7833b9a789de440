// SPDX-License-Identifier: GPL-3.0-or-later
// Channels and paths that help to retouch a result.
#pragma once

#include "compat.h"
#include "core/convert/convert.h"

namespace facesketch::plugin {

struct RetouchingOptions {
  bool channels = false;
  bool paths = false;
  bool keep_photo = false;
};

OptionTable option_table(RetouchingOptions& options);

// `bounds` is where the result lies in the image.
void add_retouching(Image image, cv::Rect bounds, const cv::Matx23d& result_from_page,
                    const Conversion& conversion, const RetouchingOptions& options,
                    bool translated);

}  // namespace facesketch::plugin
