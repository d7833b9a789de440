// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/caption.h"

#include <pango/pangocairo.h>
#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/image/filters.h"

namespace facesketch {

cv::Mat2b caption_band(cv::Size picture) {
  constexpr int kLongestSide = 8192;
  constexpr double kMostWidth = 0.94;
  const cv::Size band(
      picture.width,
      std::min(picture.height,
               std::max(14, cvRound(std::min(picture.width, picture.height) / 16.0))));
  const cv::Size size = scaled(band, std::min(1.0, 1.0 * kLongestSide / band.width));
  cv::Mat1b room =
      cv::Mat1b::zeros(size.height, cairo_format_stride_for_width(CAIRO_FORMAT_A8, size.width));
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      room.data, CAIRO_FORMAT_A8, size.width, size.height, room.cols);
  cairo_t* cairo = cairo_create(surface);
  PangoLayout* layout = pango_cairo_create_layout(cairo);
  PangoFontDescription* font = pango_font_description_from_string("Sans Bold 40px");
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, _("Synthetic image made from a drawing"), -1);
  cv::Size text;
  pango_layout_get_pixel_size(layout, &text.width, &text.height);
  const double scale =
      std::min(kMostWidth * size.width / text.width, 0.75 * size.height / text.height);
  cairo_translate(cairo, (size.width - scale * text.width) / 2,
                  (size.height - scale * text.height) / 2);
  cairo_scale(cairo, scale, scale);
  pango_cairo_layout_path(cairo, layout);
  cairo_fill(cairo);
  cairo_surface_flush(surface);
  pango_font_description_free(font);
  g_object_unref(layout);
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  cv::Mat2b result;
  cv::merge(std::vector<cv::Mat>{resized(room.colRange(0, size.width), band) * 0.9 + 25,
                                 cv::Mat1b(band, 255)},
            result);
  return result;
}

}  // namespace facesketch
