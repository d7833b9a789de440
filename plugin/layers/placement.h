// SPDX-License-Identifier: GPL-3.0-or-later
// Making layers and putting them into an image.
#pragma once

#include "compat.h"

namespace facesketch::plugin {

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
