// SPDX-License-Identifier: GPL-3.0-or-later
// A part of a result as the preview shows it.
#pragma once

#include "core/convert/conversion.h"

namespace facesketch::plugin {

// What is tinted in, for the brushes that correct it.
enum class Overlay { kNone, kOutline, kParts };

// As the image will show it: masked by the selection, over the source, and in grey if the image is.
// These call no libgimp.
cv::Mat3b as_shown(const Conversion& conversion, const Input& source, const View& view, bool grey,
                   Overlay overlay, const Progress& progress);

// The source on a reduced copy of the page.
cv::Mat3b backdrop_of(const Page& page, const cv::Mat3b& source);

// Of the first head, or else the middle.
cv::Mat3b thumbnail_of(const Conversion& conversion, cv::Size size, const Progress& progress);

}  // namespace facesketch::plugin
