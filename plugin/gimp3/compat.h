// SPDX-License-Identifier: GPL-3.0-or-later
// What the shared code needs of libgimp and spells differently for GIMP 2.10: here, for GIMP 3.
#pragma once

#include <libgimp/gimp.h>

#include <array>
#include <opencv2/core/types.hpp>
#include <string>
#include <vector>

namespace facesketch::plugin {

using Image = GimpImage*;

// A layer, group, mask or channel. Like the ID that stands for one in GIMP 2.10, it can be passed
// to libgimp as any of them; libgimp checks the type and owns the object.
class Item {
 public:
  constexpr Item() = default;
  template <typename Kind>
  Item(Kind* item) : item_(item) {}  // NOLINT(google-explicit-constructor)
  template <typename Kind>
  operator Kind*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<Kind*>(item_);
  }
  bool operator==(const Item&) const = default;

 private:
  void* item_ = nullptr;
};

inline constexpr Item kNoItem;

// The space of the pixel values as the image's profile encodes them.
inline constexpr GimpLayerColorSpace kEncodedSpace = GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR;

inline constexpr GimpPrecision kEncoded8Bits = GIMP_PRECISION_U8_NON_LINEAR;

inline std::string last_pdb_error() { return gimp_pdb_get_last_error(gimp_get_pdb()); }

inline int id_of(Item item) { return gimp_item_get_id(item); }

inline GimpImageBaseType base_type(Image image) { return gimp_image_get_base_type(image); }

inline cv::Rect bounds_in_image(Item drawable) {
  cv::Rect bounds(0, 0, gimp_drawable_get_width(drawable), gimp_drawable_get_height(drawable));
  gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
  return bounds;
}

inline bool has_layer_effects(Item layer) {
  g_autofree GimpDrawableFilter** effects = gimp_drawable_get_filters(layer);
  return effects != nullptr && effects[0] != nullptr;
}

inline Item new_group(Image image) { return gimp_group_layer_new(image, nullptr); }

inline void select_layer(Image image, Item layer) {
  std::array<const GimpLayer*, 2> layers = {layer, nullptr};
  gimp_image_set_selected_layers(image, layers.data());
}

inline std::string parasite_text(const GimpParasite* parasite) {
  guint32 size = 0;
  const void* data = gimp_parasite_get_data(parasite, &size);
  return {static_cast<const char*>(data), size};
}

inline cv::Size image_size(Image image) {
  return {gimp_image_get_width(image), gimp_image_get_height(image)};
}

// Top first; those of the image for kNoItem.
inline std::vector<Item> layers_in(Image image, Item group) {
  g_autofree GimpItem** layers = group == kNoItem
                                     ? reinterpret_cast<GimpItem**>(gimp_image_get_layers(image))
                                     : gimp_item_get_children(group);
  std::vector<Item> all;
  for (GimpItem** layer = layers; layer != nullptr && *layer != nullptr; ++layer)
    all.emplace_back(*layer);
  return all;
}

inline std::vector<Image> open_images() {
  g_autofree Image* images = gimp_get_images();
  std::vector<Image> all;
  for (Image* image = images; image != nullptr && *image != nullptr; ++image) all.push_back(*image);
  return all;
}

inline Item new_channel(Image image, const char* name) {
  GeglColor* black = gegl_color_new("black");
  const Item channel = gimp_channel_new(image, name, gimp_image_get_width(image),
                                        gimp_image_get_height(image), 50, black);
  g_object_unref(black);
  return channel;
}

// Each stroke is x and y of a handle, its anchor and the next handle, for one anchor after another.
inline Item add_path(Image image, const char* name,
                     const std::vector<std::vector<double>>& strokes) {
  GimpPath* path = gimp_path_new(image, name);
  for (const std::vector<double>& stroke : strokes) {
    gimp_path_stroke_new_from_points(path, GIMP_PATH_STROKE_TYPE_BEZIER, stroke.size(),
                                     stroke.data(), FALSE);
  }
  gimp_image_insert_path(image, path, nullptr, 0);
  return path;
}

// What the user has selected stays so.
inline void add_path_aside(Image image, const char* name,
                           const std::vector<std::vector<double>>& strokes) {
  g_autofree GimpPath** selected = gimp_image_get_selected_paths(image);
  gimp_image_lower_item_to_bottom(image, add_path(image, name, strokes));
  if (selected != nullptr && selected[0] != nullptr)
    gimp_image_set_selected_paths(image, const_cast<const GimpPath**>(selected));
}

inline Item path_named(Image image, const char* name) {
  return gimp_image_get_path_by_name(image, name);
}

inline void remove_path(Image image, Item path) { gimp_image_remove_path(image, path); }

// As add_path takes them.
inline std::vector<double> first_stroke_of(Item path) {
  gsize count = 0;
  gboolean closed = FALSE;
  g_autofree gint* strokes = gimp_path_get_strokes(path, &count);
  g_autofree double* numbers = nullptr;
  if (count > 0) gimp_path_stroke_get_points(path, strokes[0], &count, &numbers, &closed);
  return {numbers, numbers + count};
}

inline bool save_image(Image image, const std::string& file) {
  g_autoptr(GFile) target = g_file_new_for_path(file.c_str());
  return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, target, nullptr) != FALSE;
}

}  // namespace facesketch::plugin
