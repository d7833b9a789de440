// SPDX-License-Identifier: GPL-3.0-or-later
// Results whose options differ within a part of the picture.
#pragma once

#include "core/convert/convert_options.h"
#include "core/image/render.h"

namespace facesketch {

// The outline and feather of a selection, which covers the picture.
LocalChange around_selection(const cv::Mat1b& selection);

// 255 within it, on the fine sheet.
cv::Mat1b share_of(const LocalChange& change, const Layout& layout);

// `inside` where `share` is 255, and `outside` where it is 0. They give the same kinds of layer.
Renderer spliced(const Renderer& inside, const cv::Mat1b& share, const Renderer& outside);

// `chosen`, with each option that differs from `before` and can be local applied only `within`.
// Throws Fault::kLimit if there would be too many such parts.
ConvertOptions confined(ConvertOptions chosen, ConvertOptions before, LocalChange within,
                        Direction direction);

}  // namespace facesketch
