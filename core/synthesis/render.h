// SPDX-License-Identifier: GPL-3.0-or-later
// From the sheets to the layers, at any scale.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/base/progress.h"
#include "core/synthesis/estimate.h"
#include "core/synthesis/layers.h"
#include "core/synthesis/linework.h"

namespace facesketch {

// A part of the picture and the size to render it at.
struct View {
  cv::Rect region;
  cv::Size size;
};

// `lines` is empty for the papers' methods, which have no strokes and no fine tone.
Layers render_layers(const Estimate& estimate, const Linework& lines, const StrokeStyle& style,
                     const Layout& layout, const ConvertOptions& options, const View& view,
                     const Progress& progress);

}  // namespace facesketch
