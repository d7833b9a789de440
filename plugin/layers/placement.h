// SPDX-License-Identifier: GPL-3.0-or-later
// An image's tree of layers: listing them, and adding to them.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "compat.h"

namespace facesketch::plugin {

// Those in the group or the image, and in any group within.
inline std::vector<Item> all_layers(Image image, Item group = kNoItem) {
  std::vector<Item> all;
  for (const Item layer : layers_in(image, group)) {
    all.push_back(layer);
    if (gimp_item_is_group(layer) != FALSE)
      std::ranges::copy(all_layers(image, layer), std::back_inserter(all));
  }
  return all;
}

// Top first; none for a layer that is no group.
inline std::vector<Item> visible_members(Image image, Item group) {
  std::vector<Item> members =
      gimp_item_is_group(group) != FALSE ? layers_in(image, group) : std::vector<Item>();
  std::erase_if(members, [](Item layer) { return gimp_item_get_visible(layer) == FALSE; });
  return members;
}

// It has alpha, and is not in the image yet.
inline Item new_layer(Image image, const char* name, cv::Rect bounds, GimpLayerMode mode) {
  const GimpImageType type = base_type(image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  const Item layer = gimp_layer_new(image, name, bounds.width, bounds.height, type, 100, mode);
  gimp_layer_set_offsets(layer, bounds.x, bounds.y);
  return layer;
}

// In the group that holds `below`, or on top of the image if that is kNoItem.
inline void insert_layer_above(Image image, Item layer, Item below) {
  const bool on_top = below == kNoItem;
  gimp_image_insert_layer(image, layer, on_top ? kNoItem : Item(gimp_item_get_parent(below)),
                          on_top ? 0 : gimp_image_get_item_position(image, below));
}

}  // namespace facesketch::plugin
