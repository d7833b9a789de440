// SPDX-License-Identifier: GPL-3.0-or-later
// From a planned drawing to its layers.
#pragma once

#include <memory>

#include "core/image/render.h"
#include "core/marks/drawing.h"

namespace facesketch {

// With `options.strokes` below 1 the marks give way to the estimate. At 0 the drawing need have
// none.
Renderer sketch_renderer(const Estimate& estimate, std::shared_ptr<const Drawing> drawing,
                         const SketchOptions& options);

// The kinds of layer that it gives, bottom first.
std::vector<LayerKind> sketch_layers(const SketchOptions& options);

}  // namespace facesketch
