// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/candidate.h"

#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "core/face/frame.h"
#include "plugin/layers/colour.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

void add_candidate_layer(const Call& call, const Candidate& candidate, const Eyes& sketch_eyes) {
  const Item sketch = source_layer(call);
  const cv::Rect bounds = bounds_in_image(sketch);
  const cv::Mat3b photo = read_candidate(candidate);
  const cv::Matx23d layer_from_photo = transform_between(candidate.eyes, sketch_eyes);
  const cv::Mat3b aligned = warp(photo, layer_from_photo, bounds.size());
  const cv::Mat1b covered = coverage(photo.size(), layer_from_photo, bounds.size());

  const Item layer = new_layer(call.image, display_name(candidate.file.filename()).c_str(), bounds,
                               GIMP_LAYER_MODE_NORMAL);
  const Babl* stored = stored_format(layer);
  const ColourConversion to_image(call.image, stored, ColourConversion::Way::kToImage);
  for (const cv::Rect& strip : strips_of(bounds.size())) {
    cv::Mat4b pixels;
    cv::merge(std::vector<cv::Mat>{aligned(strip), covered(strip)}, pixels);
    write_pixels(layer, strip.tl(), to_image(pixels), stored);
  }
  insert_layer_above(call.image, layer, sketch);
  gimp_displays_flush();
}

}  // namespace facesketch::plugin
