// SPDX-License-Identifier: GPL-3.0-or-later
// From the estimate to the layers of a synthetic photo.
#pragma once

#include <optional>

#include "core/estimate/estimate.h"
#include "core/image/render.h"
#include "core/marks/linework.h"
#include "core/photo/photo_options.h"

namespace facesketch {

// The drawing's own `lines`, if given, sharpen it.
Renderer photo_renderer(const Estimate& estimate, const std::optional<Linework>& lines,
                        double detail, const PhotoOptions& options);

}  // namespace facesketch
