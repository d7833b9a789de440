// SPDX-License-Identifier: GPL-3.0-or-later
// What the shared code needs of libgimp and spells differently for GIMP 3: here, for GIMP 2.10.
#pragma once

#include <libgimp/gimp.h>

#include <opencv2/core/types.hpp>
#include <string>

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

inline bool save_image(Image image, const std::string& file) {
  return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, gimp_image_get_active_drawable(image),
                        file.c_str(), file.c_str()) != FALSE;
}

}  // namespace facesketch::plugin
