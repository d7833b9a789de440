// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/as_shown.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "plugin/dialogs/viewport.h"

namespace facesketch::plugin {
namespace {

cv::Mat3b in_rgb(cv::Mat picture) {
  if (picture.channels() == 1) cv::cvtColor(picture, picture, cv::COLOR_GRAY2RGB);
  return picture;
}

// The checks by which GIMP shows transparency.
cv::Mat3b checks(cv::Size size) {
  cv::Mat1b grey(size);
  grey.forEach(
      [](uint8_t& level, const int* at) { level = (at[0] / 8 + at[1] / 8) % 2 == 0 ? 217 : 255; });
  return in_rgb(grey);
}

cv::Mat3b over(const cv::Mat& picture, const std::function<cv::Mat3b()>& behind) {
  if (picture.channels() % 2 == 1) return in_rgb(picture);
  std::vector<cv::Mat> planes;
  cv::split(picture, planes);
  cv::Mat colour;
  cv::merge(planes.data(), planes.size() - 1, colour);
  return mixed(in_rgb(colour), planes.back(), behind());
}

// Beyond the source there is white.
cv::Mat3b source_in(const cv::Mat3b& source, const cv::Matx23d& view_from_source, cv::Size size) {
  return mixed(warp(source, view_from_source, size),
               coverage(source.size(), view_from_source, size),
               cv::Mat3b(size, cv::Vec3b::all(255)));
}

}  // namespace

cv::Mat3b as_shown(const Conversion& conversion, const Input& source, const View& view, bool grey,
                   Overlay overlay, const Progress& progress) {
  constexpr double kTint = 0.25;
  constexpr double kDimmed = 0.6;  // what is left out
  const cv::Scalar left_out_tint(0, 30, 90);
  const cv::Scalar outline_colour(0, 200, 255);
  const cv::Size size = view.size;
  const bool own_page = conversion.page != whole_page(source.picture.size());
  const cv::Matx23d view_from_source =
      chained(chained(resizing(view.region.size(), size), shifting(-view.region.tl())),
              conversion.page.from_picture());
  const auto photo = [&] { return source_in(source.picture, view_from_source, size); };
  const bool masked = !source.selection.empty() && !own_page;
  cv::Mat3b result = over(flatten(conversion.render(view, progress)),
                          [&] { return masked ? photo() : checks(size); });
  if (grey && !own_page) result = in_rgb(grey_of(result));
  if (masked) result = mixed(result, warp(source.selection, view_from_source, size), photo());
  if (overlay == Overlay::kNone) return result;

  const Scene& scene = conversion.scene;
  const auto in_view = [&](const cv::Mat& sheet) {
    return warp(sheet, chained(view_from_source, inverted(scene.layout.from_source(sheet.size()))),
                size);
  };
  const cv::Mat1b matte = in_view(scene.mask);
  if (overlay == Overlay::kParts)
    return scene.parts.empty() ? result
                               : cv::Mat3b(mixed(in_view(scene.parts), matte * kTint, result));
  result = mixed(result, matte, cv::Mat(photo() * kDimmed + left_out_tint));
  cv::Mat1b edge;
  cv::morphologyEx(matte > 127, edge, cv::MORPH_GRADIENT, cv::Mat1b::ones(2, 2));
  result.setTo(outline_colour, edge);
  return result;
}

cv::Mat3b backdrop_of(const Page& page, const cv::Mat3b& source) {
  constexpr double kPixels = 0.7e6;
  if (page == whole_page(source.size())) return source;
  const cv::Size size = at_most(page.size, kPixels);
  return source_in(source, chained(resizing(page.size, size), page.from_picture()), size);
}

cv::Mat3b thumbnail_of(const Conversion& conversion, cv::Size size, const Progress& progress) {
  constexpr double kThumbnailWidth = 3.2;  // eye distances
  const cv::Rect page({}, conversion.page.size);
  const std::vector<Face> faces = conversion.scene.layout.faces_on_page();
  cv::Rect shown =
      faces.empty() ? page : cv::Rect(around_head(faces[0].eyes, kThumbnailWidth)) & page;
  const cv::Size fitted = fitted_into(size, shown.size());
  shown = cv::Rect(shown.tl() + cv::Point(shown.size() - fitted) / 2, fitted) & page;
  return over(flatten(conversion.render({shown, size}, progress)), [&] { return checks(size); });
}

}  // namespace facesketch::plugin
