// SPDX-License-Identifier: GPL-3.0-or-later
// Rendering any part of a result at any size, block by block.
#pragma once

#include <functional>

#include "core/base/progress.h"
#include "core/image/block.h"
#include "core/image/layers.h"

namespace facesketch {

// A part of the picture and the size to render it at.
struct View {
  cv::Rect region;
  cv::Size size;
};

// Its layers have the block's size, and the same kinds for every block. Any threads may call it.
using BlockRenderer = std::function<Layers(const Block&)>;

// Makes the renderer for the whole picture at one size.
using Renderer = std::function<BlockRenderer(cv::Size whole)>;

// Gives what `merge` makes of `renderer`'s layers, block by block, which takes far less memory.
Renderer merged(const Renderer& renderer, const std::function<Layers(const Layers&)>& merge);

// Views at full size join without a seam, so a large picture can be rendered in tiles. A reduced
// view is drawn at no less than `least_scale`, and then resized.
Layers render_view(const Renderer& renderer, cv::Size picture, double least_scale, const View& view,
                   const Progress& progress);

}  // namespace facesketch
