// SPDX-License-Identifier: GPL-3.0-or-later
// Running the photo network. models/recipe/photo/generator.py has its side of the same terms.
#pragma once

#include "core/photo/photo_options.h"
#include "core/photo/plate.h"

namespace facesketch {

// Each has a colour of its own. Teeth, the whites of the eyes, lenses and masks are plain.
enum Material {
  kSkinMaterial,
  kHairMaterial,
  kBeardMaterial,
  kClothMaterial,
  kIrisMaterial,
  kPlainMaterial,
  kMaterials
};

using Shares = cv::Vec<float, kMaterials>;

// With more than this share, a pixel counts as being of one material.
inline constexpr float kPureShare = 0.6F;

// A photo before its colours are chosen, at the size of its plate.
struct Negative {
  cv::Mat_<Shares> materials;  // they add up to 1
  cv::Mat1f shade;             // the logarithm of the grey, less that of the materials
  cv::Mat2f tint;              // what red and blue have beyond that
  cv::Mat1f matte;             // from 0 to 1

  // How much of each pixel of the figure is of that material.
  [[nodiscard]] cv::Mat1f share_of(Material material) const;
  // The shade between two scales, in pixels, on such a share.
  [[nodiscard]] cv::Mat1f relief(const cv::Mat1f& where, double finest, double broadest) const;
};

// The network works in logarithms of levels from 0 to 1, which are first raised by this much.
inline constexpr float kDarkOffset = 0.06F;

// The lightness of the skin and the hair, from 0 to 255, sets how they shine.
Negative negative_of(const Plate& plate, float skin, float hair, const PhotoOptions& options);

}  // namespace facesketch
