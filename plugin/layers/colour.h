// SPDX-License-Identifier: GPL-3.0-or-later
// Converting between the core's 8-bit sRGB and the pixels that an image stores.
#pragma once

#include <opencv2/core/mat.hpp>

#include "plugin/call/owned.h"

namespace facesketch::plugin {

// Room for `size` pixels of any format; each is one element of the matrix.
cv::Mat pixel_storage(const Babl* format, cv::Size size);

// Changes the encoding of continuous pixels, and their colour only if a format names a space.
cv::Mat reformatted(const cv::Mat& pixels, const Babl* from, const Babl* to);

// The formats of GIMP 2.10's buffers say nothing of the image's profile, so on both versions the
// profile is applied here.
class ColourConversion {
 public:
  enum class Way { kToSrgb, kToImage };

  // `stored` is the format of one of the image's drawables; on the way there, one with alpha.
  ColourConversion(Image image, const Babl* stored, Way way);

  // The sRGB side is 8-bit RGB, with alpha if the drawable has it. `pixels` must be continuous.
  cv::Mat operator()(const cv::Mat& pixels) const;

  [[nodiscard]] bool changes_nothing() const { return !transform_ && from_ == to_; }

 private:
  const Babl* from_;
  const Babl* to_;
  const Babl* transform_input_ = nullptr;
  Owned<GimpColorTransform> transform_;  // none for an image in GIMP's own sRGB
};

}  // namespace facesketch::plugin
