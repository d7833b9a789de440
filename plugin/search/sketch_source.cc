// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/sketch_source.h"

#include <algorithm>

#include "core/base/labels.h"
#include "core/base/text.h"
#include "plugin/layers/earlier.h"
#include "plugin/layers/label.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {
namespace {

bool is_synthetic(Item layer) { return earlier_result(layer, Direction::kToPhoto) != kNoItem; }

bool shows_a_synthetic_photo(Image image, Item layer) {
  return is_synthetic(layer) ||
         std::ranges::any_of(visible_members(image, layer),
                             [&](Item member) { return shows_a_synthetic_photo(image, member); });
}

Provenance provenance_in(Image image, Item layer) {
  if (shows_a_synthetic_photo(image, layer)) return Provenance::kSynthetic;
  std::string comment = comment_of(image);
  // An image that holds a synthetic photo beside this layer is labelled for that one.
  const size_t label = comment.find(kSyntheticLabel);
  if (label != std::string::npos && std::ranges::any_of(all_layers(image), is_synthetic))
    comment.erase(label, std::string_view(kSyntheticLabel).size());
  return provenance_of(comment);
}

// The layer itself, unless it is in a synthetic photo whose drawing can be had.
Item drawing_behind(Item layer) {
  const Item photo = earlier_result(layer, Direction::kToPhoto);
  try {
    return photo != kNoItem ? source_of(photo) : layer;
  } catch (const Error&) {
    return layer;
  }
}

SketchSource sketch_in(Image given_image, Item given) {
  const Item layer = drawing_behind(given);
  const Image image = gimp_item_get_image(layer);
  const Source source =
      read_source(image, layer, image == given_image ? Selection::kHeeded : Selection::kIgnored);
  return {{.name = source.name,
           .picture = source.picture,
           .eyes = {},
           .provenance = provenance_in(image, layer),
           .stands_for = layer != given ? name_of(earlier_result(given, Direction::kToPhoto)) : ""},
          source.selection};
}

}  // namespace

SketchSource read_sketch(const Call& call) { return sketch_in(call.image, source_layer(call)); }

std::vector<SketchSource> read_sketches(const Call& call, bool combine) {
  const Item group = source_layer(call);
  if (!combine || is_synthetic(group)) return {read_sketch(call)};
  std::vector<SketchSource> sketches;
  std::vector<Item> drawings;
  for (const Item layer : visible_members(call.image, group)) {
    // A drawing counts once, though its synthetic photo lies above it.
    if (std::ranges::count(drawings, drawing_behind(layer)) > 0) continue;
    drawings.push_back(drawing_behind(layer));
    sketches.push_back(sketch_in(call.image, layer));
  }
  if (sketches.empty())
    throw Error(Fault::kUnsuited,
                _("To combine sketches, select a group that holds each as a visible layer."));
  return sketches;
}

}  // namespace facesketch::plugin
