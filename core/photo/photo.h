// SPDX-License-Identifier: GPL-3.0-or-later
// From the estimate to the layers of a synthetic photo.
#pragma once

#include "core/estimate/estimate.h"
#include "core/image/render.h"
#include "core/photo/photo_options.h"

namespace facesketch {

Renderer photo_renderer(const Scene& scene, const Estimate& estimate, const Model& model,
                        double detail, const PhotoOptions& options);

}  // namespace facesketch
