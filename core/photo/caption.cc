// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/caption.h"

#include <pango/pangocairo.h>
#include <opencv2/core.hpp>

#include "core/base/text.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// White on black, in the middle of a band of this size.
cv::Mat1b lettered(cv::Size band, const std::string& words) {
  constexpr int kLongestSide = 8192;
  constexpr double kMostWidth = 0.94;
  const cv::Size size = scaled(band, std::min(1.0, 1.0 * kLongestSide / band.width));
  cv::Mat1b room =
      cv::Mat1b::zeros(size.height, cairo_format_stride_for_width(CAIRO_FORMAT_A8, size.width));
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      room.data, CAIRO_FORMAT_A8, size.width, size.height, room.cols);
  cairo_t* cairo = cairo_create(surface);
  PangoLayout* layout = pango_cairo_create_layout(cairo);
  PangoFontDescription* font = pango_font_description_from_string("Sans Bold 40px");
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, words.c_str(), -1);
  cv::Size text;
  pango_layout_get_pixel_size(layout, &text.width, &text.height);
  const double scale =
      std::min(kMostWidth * size.width / std::max(1, text.width), 0.75 * size.height / text.height);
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
  return resized(room.colRange(0, size.width), band);
}

}  // namespace

cv::Mat2b caption_band(cv::Size picture, const std::string& case_name) {
  const cv::Size line(picture.width,
                      std::max(14, cvRound(std::min(picture.width, picture.height) / 16.0)));
  cv::Mat1b lines = lettered(line, _("Synthetic image made from a drawing"));
  if (!case_name.empty())
    cv::vconcat(lines, lettered(line, format(_("Case: %s"), printable(case_name).c_str())), lines);
  lines = lines.rowRange(0, std::min(lines.rows, picture.height));
  cv::Mat2b result;
  cv::merge(std::vector<cv::Mat>{lines * 0.9 + 25, cv::Mat1b(lines.size(), 255)}, result);
  return result;
}

}  // namespace facesketch
