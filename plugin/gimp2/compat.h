// SPDX-License-Identifier: GPL-3.0-or-later
// What the shared code needs of libgimp and spells differently for GIMP 3: here, for GIMP 2.10.
#pragma once

#include <libgimp/gimp.h>

#include <opencv2/core/types.hpp>
#include <string>
#include <vector>

namespace facesketch::plugin {

using Image = gint32;
using Item = gint32;

inline constexpr Item kNoItem = -1;

// The space of the pixel values as the image's profile encodes them.
inline constexpr GimpLayerColorSpace kEncodedSpace = GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL;

inline constexpr GimpPrecision kEncoded8Bits = GIMP_PRECISION_U8_GAMMA;

inline std::string last_pdb_error() { return gimp_get_pdb_error(); }

inline int id_of(Item item) { return item; }

inline GimpImageBaseType base_type(Image image) { return gimp_image_base_type(image); }

inline cv::Rect bounds_in_image(Item drawable) {
  cv::Rect bounds(0, 0, gimp_drawable_width(drawable), gimp_drawable_height(drawable));
  gimp_drawable_offsets(drawable, &bounds.x, &bounds.y);
  return bounds;
}

inline bool has_layer_effects(Item /*layer*/) { return false; }

inline Item new_group(Image image) { return gimp_layer_group_new(image); }

inline void select_layer(Image image, Item layer) { gimp_image_set_active_layer(image, layer); }

inline std::string parasite_text(const GimpParasite* parasite) {
  return {static_cast<const char*>(gimp_parasite_data(parasite)),
          static_cast<size_t>(gimp_parasite_data_size(parasite))};
}

inline cv::Size image_size(Image image) {
  return {gimp_image_width(image), gimp_image_height(image)};
}

// Top first; those of the image for kNoItem.
inline std::vector<Item> layers_in(Image image, Item group) {
  int count = 0;
  g_autofree gint* layers = group == kNoItem ? gimp_image_get_layers(image, &count)
                                             : gimp_item_get_children(group, &count);
  return {layers, layers + count};
}

inline std::vector<Image> open_images() {
  int count = 0;
  g_autofree gint* images = gimp_image_list(&count);
  return {images, images + count};
}

inline Item new_channel(Image image, const char* name) {
  const GimpRGB black = {0, 0, 0, 1};
  return gimp_channel_new(image, name, gimp_image_width(image), gimp_image_height(image), 50,
                          &black);
}

// Each stroke is x and y of a handle, its anchor and the next handle, for one anchor after another.
inline Item add_path(Image image, const char* name,
                     const std::vector<std::vector<double>>& strokes) {
  const Item path = gimp_vectors_new(image, name);
  for (const std::vector<double>& stroke : strokes) {
    gimp_vectors_stroke_new_from_points(path, GIMP_VECTORS_STROKE_TYPE_BEZIER,
                                        static_cast<int>(stroke.size()), stroke.data(), FALSE);
  }
  gimp_image_insert_vectors(image, path, kNoItem, 0);
  return path;
}

// What the user has active stays so.
inline void add_path_aside(Image image, const char* name,
                           const std::vector<std::vector<double>>& strokes) {
  const Item active = gimp_image_get_active_vectors(image);
  gimp_image_lower_item_to_bottom(image, add_path(image, name, strokes));
  if (active != kNoItem) gimp_image_set_active_vectors(image, active);
}

inline Item path_named(Image image, const char* name) {
  return gimp_image_get_vectors_by_name(image, name);
}

inline void remove_path(Image image, Item path) { gimp_image_remove_vectors(image, path); }

// As add_path takes them.
inline std::vector<double> first_stroke_of(Item path) {
  int count = 0;
  gboolean closed = FALSE;
  g_autofree gint* strokes = gimp_vectors_get_strokes(path, &count);
  g_autofree double* numbers = nullptr;
  if (count > 0) gimp_vectors_stroke_get_points(path, strokes[0], &count, &numbers, &closed);
  return {numbers, numbers + count};
}

inline bool save_image(Image image, const std::string& file) {
  return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, gimp_image_get_active_drawable(image),
                        file.c_str(), file.c_str()) != FALSE;
}

}  // namespace facesketch::plugin
