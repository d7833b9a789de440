// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/pixels.h"

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/image/block.h"
#include "plugin/call/owned.h"
#include "plugin/layers/colour.h"

namespace facesketch::plugin {
namespace {

// A buffer caches every tile that it touches, and sends its changes to GIMP when it is released.
// Holding one only briefly therefore bounds the plug-in's memory.
Owned<GeglBuffer> buffer_of(Item drawable) {
  Owned<GeglBuffer> buffer(gimp_drawable_get_buffer(drawable));
  if (!buffer) throw Error(Fault::kUnsuited, _("The layer has been removed or its image closed."));
  return buffer;
}

}  // namespace

std::vector<cv::Rect> strips_of(cv::Size size) { return tiles_of(size, {4096, 256}); }

const Babl* stored_format(Item drawable) {
  return gegl_buffer_get_format(buffer_of(drawable).get());
}

cv::Mat read_pixels(Item drawable, cv::Rect area, const Babl* format) {
  cv::Mat pixels = pixel_storage(format, area.size());
  const GeglRectangle rectangle = {area.x, area.y, area.width, area.height};
  gegl_buffer_get(buffer_of(drawable).get(), &rectangle, 1, format, pixels.data,
                  GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return pixels;
}

const Babl* mask_format(Item channel) {
  // GIMP takes a channel's numbers as they are, whichever curve their format names.
  const bool curved = std::string_view(babl_get_name(stored_format(channel))).starts_with("Y'");
  return babl_format(curved ? "Y' u8" : "Y u8");
}

void write_pixels(Item drawable, cv::Point corner, const cv::Mat& pixels, const Babl* format) {
  const Owned<GeglBuffer> buffer = buffer_of(drawable);
  const GeglRectangle rectangle = {corner.x, corner.y, pixels.cols, pixels.rows};
  gegl_buffer_set(buffer.get(), &rectangle, 0, format, pixels.data, static_cast<int>(pixels.step));
  gegl_buffer_flush(buffer.get());
}

void fill_layer(Image image, Item layer, const cv::Mat3b& picture, const cv::Mat1b& alpha) {
  const Babl* stored = stored_format(layer);
  const ColourConversion to_image(image, stored, ColourConversion::Way::kToImage);
  for (const cv::Rect& strip : strips_of(picture.size())) {
    const cv::Mat1b cover = alpha.empty() ? cv::Mat1b(strip.size(), UINT8_MAX) : alpha(strip);
    cv::Mat4b pixels;
    cv::merge(std::vector<cv::Mat>{picture(strip), cover}, pixels);
    write_pixels(layer, strip.tl(), to_image(pixels), stored);
  }
}

}  // namespace facesketch::plugin
