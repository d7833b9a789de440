// SPDX-License-Identifier: GPL-3.0-or-later
// A part of a result as the preview shows it.
#pragma once

#include "plugin/layers/source.h"

namespace facesketch::plugin {

struct Shown {
  cv::Mat3b pixels{};
  cv::Rect region{};  // of the source
};

// As the image will show it: masked by the selection, over the source. Beyond a page the source is
// dimmed. `with_outline` tints in what is not drawn. It calls no libgimp.
Shown as_shown(const Conversion& conversion, const Source& source, const View& view,
               bool with_outline, const Progress& progress);

// Of the first head, or else the middle.
cv::Mat3b thumbnail_of(const Conversion& conversion, cv::Size size, const Progress& progress);

}  // namespace facesketch::plugin
