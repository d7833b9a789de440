// SPDX-License-Identifier: GPL-3.0-or-later
// From the estimate to the layers of a drawing.
#pragma once

#include <optional>

#include "core/estimate/estimate.h"
#include "core/image/render.h"
#include "core/marks/linework.h"
#include "core/marks/sketch_options.h"

namespace facesketch {

// Without `lines` there are no strokes.
Renderer sketch_renderer(const Estimate& estimate, const std::optional<Linework>& lines,
                         const StrokeStyle& style, const Layout& layout, double detail,
                         const SketchOptions& options);

}  // namespace facesketch
