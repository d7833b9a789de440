// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/comparison.h"

#include "core/base/text.h"
#include "plugin/layers/label.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {
namespace {

Item add_on_top(Image image, const std::string& name, const cv::Mat3b& picture,
                const cv::Mat1b& alpha) {
  const Item layer = new_layer(image, name.c_str(), {{}, picture.size()}, GIMP_LAYER_MODE_NORMAL);
  fill_layer(image, layer, picture, alpha);
  insert_layer_above(image, layer, kNoItem);
  return layer;
}

}  // namespace

void open_comparison(const Sketch& sketch, const Candidate& candidate) {
  constexpr double kOpacity = 50;
  const cv::Size size = sketch.picture.size();
  const Picture file = read_candidate(candidate);
  const cv::Mat3b& photo = file.pixels;
  const cv::Matx23d sketch_from_photo = transform_between(candidate.eyes, sketch.eyes);

  const Image image = gimp_image_new(size.width, size.height, GIMP_RGB);
  gimp_image_undo_disable(image);
  add_on_top(image, sketch.name, sketch.picture, {});
  gimp_layer_set_opacity(add_on_top(image, display_name(candidate.file.filename()),
                                    warp(photo, sketch_from_photo, size),
                                    coverage(photo.size(), sketch_from_photo, size)),
                         kOpacity);
  for (const Provenance provenance : {sketch.provenance, provenance_of(file.comment)}) {
    if (provenance != Provenance::kDrawn) label_image(image, label_of(provenance));
  }
  gimp_image_undo_enable(image);
  gimp_image_clean_all(image);
  gimp_display_new(image);
  gimp_displays_flush();
}

}  // namespace facesketch::plugin
