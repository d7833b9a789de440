// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/colour.h"

#include <utility>

namespace facesketch::plugin {

cv::Mat pixel_storage(const Babl* format, cv::Size size) {
  return {size, CV_8UC(babl_format_get_bytes_per_pixel(format))};
}

cv::Mat reformatted(const cv::Mat& pixels, const Babl* from, const Babl* to) {
  if (from == to) return pixels;
  cv::Mat result = pixel_storage(to, pixels.size());
  babl_process(babl_fish(from, to), pixels.data, result.data, static_cast<long>(pixels.total()));
  return result;
}

ColourConversion::ColourConversion(Image image, const Babl* stored, Way way)
    : from_(stored),
      to_(babl_format(babl_format_has_alpha(stored) != 0 ? "R'G'B'A u8" : "R'G'B' u8")) {
  Owned<GimpColorProfile> source(gimp_image_get_color_profile(image));
  Owned<GimpColorProfile> target(source ? gimp_color_profile_new_rgb_srgb() : nullptr);
  if (way == Way::kToImage) {
    std::swap(from_, to_);
    std::swap(source, target);
  }
  if (!source) return;
  // babl 0.1.114 garbles 8-bit pixels on their way to 16 bits in another space; floats are safe.
  transform_input_ = way == Way::kToImage ? babl_format("R'G'B'A float") : from_;
  transform_.reset(gimp_color_transform_new(source.get(), transform_input_, target.get(), to_,
                                            GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
                                            GIMP_COLOR_TRANSFORM_FLAGS_BLACK_POINT_COMPENSATION));
}

cv::Mat ColourConversion::operator()(const cv::Mat& pixels) const {
  if (!transform_) return reformatted(pixels, from_, to_);
  cv::Mat result = pixel_storage(to_, pixels.size());
  const cv::Mat input = reformatted(pixels, from_, transform_input_);
  gimp_color_transform_process_pixels(transform_.get(), transform_input_, input.data, to_,
                                      result.data, pixels.total());
  return result;
}

}  // namespace facesketch::plugin
