// SPDX-License-Identifier: GPL-3.0-or-later
// The layers of a synthetic photo.
#pragma once

#include "core/estimate/estimate.h"
#include "core/image/render.h"
#include "core/photo/photo_options.h"

namespace facesketch {

// Otherwise the photo is the style's own estimate: always by the papers' methods, and by a style
// that was trained on pairs for as long as nothing is described.
bool uses_network(const Model& model, const PhotoOptions& options);

struct Photo {
  Renderer renderer;
  cv::Mat1b matte;  // on the fine sheet, as are the parts
  cv::Mat3b parts;  // red is skin, green cloth and blue hair
};

// Of the scene it needs only the layout, the colour and the brushed parts.
Photo network_photo(const Scene& scene, double detail, const PhotoOptions& options);

Renderer estimated_photo_renderer(const Scene& scene, const Estimate& estimate, double detail,
                                  const PhotoOptions& options);

}  // namespace facesketch
