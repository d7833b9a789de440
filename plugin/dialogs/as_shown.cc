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

cv::Mat3b blended(const cv::Mat3b& first, const cv::Mat1b& share, const cv::Mat3b& second) {
  cv::Mat3b result;
  cv::blendLinear(first, second, shares_of(share), shares_of(~share), result);
  return result;
}

cv::Mat3b over(const cv::Mat& picture, const std::function<cv::Mat3b()>& behind) {
  if (picture.channels() % 2 == 1) return in_rgb(picture);
  std::vector<cv::Mat> planes;
  cv::split(picture, planes);
  cv::Mat colour;
  cv::merge(planes.data(), planes.size() - 1, colour);
  return blended(in_rgb(colour), planes.back(), behind());
}

cv::Rect moved(const cv::Matx23d& to_from, const cv::Rect& rect) {
  const cv::Point2f half(0.5F, 0.5F);
  return {cv::Point(transformed(to_from, cv::Point2f(rect.tl()) - half) + half),
          cv::Point(transformed(to_from, cv::Point2f(rect.br()) - half) + half)};
}

}  // namespace

Shown as_shown(const Conversion& conversion, const Source& source, const View& view,
               bool with_outline, const Progress& progress) {
  const Page& page = conversion.page;
  const bool own_page =
      page.region != cv::Rect({}, source.picture.size()) || page.size != page.region.size();
  const cv::Size size = view.size;
  const cv::Matx23d resize = resizing(view.region.size(), size);
  const cv::Matx23d view_from_source =
      chained(resize, {1, 0, -1.0 * view.region.x, 0, 1, -1.0 * view.region.y});
  const auto in_view = [&](const cv::Mat& whole) { return resized(whole(view.region), size); };
  const cv::Rect part = moved(view_from_source, view.region & page.region) & cv::Rect({}, size);
  const cv::Rect on_page =
      moved(page.from_picture(), view.region & page.region) & cv::Rect({}, page.size);
  cv::Mat3b result =
      part.size() == size ? cv::Mat3b(size) : cv::Mat3b(cv::Mat(in_view(source.picture) * 0.35));
  if (part.empty() || on_page.empty()) return {result, view.region};
  const bool masked = !source.selection.empty() && !own_page;
  over(flatten(conversion.render({on_page, part.size()}, progress)), [&] {
    return masked ? cv::Mat3b(in_view(source.picture)) : checks(part.size());
  }).copyTo(result(part));
  if (source.grey && !own_page) result = in_rgb(grey_of(result));
  if (masked) result = blended(result, in_view(source.selection), in_view(source.picture));
  if (!with_outline) return {result, view.region};

  const Layout& layout = conversion.scene.layout;
  const cv::Matx23d page_from_sheet =
      chained(layout.turn.back().transform(), resizing(layout.fine, layout.picture));
  const cv::Mat1b matte = warp(
      conversion.scene.mask,
      chained(view_from_source, chained(inverted(page.from_picture()), page_from_sheet)), size);
  result = blended(result, matte, cv::Mat(in_view(source.picture) * 0.6 + cv::Scalar(0, 30, 90)));
  cv::Mat1b edge;
  cv::morphologyEx(matte > 127, edge, cv::MORPH_GRADIENT, cv::Mat1b::ones(2, 2));
  result.setTo(cv::Scalar(0, 200, 255), edge);
  return {result, view.region};
}

cv::Mat3b thumbnail_of(const Conversion& conversion, cv::Size size, const Progress& progress) {
  const cv::Rect page({}, conversion.page.size);
  const std::vector<Face> faces = conversion.scene.layout.source_faces();
  cv::Rect shown = faces.empty() ? page : cv::Rect(around_head(faces[0].eyes, 3.2)) & page;
  const cv::Size fitted =
      scaled(size, std::min(1.0 * shown.width / size.width, 1.0 * shown.height / size.height));
  shown = cv::Rect(shown.tl() + cv::Point(shown.size() - fitted) / 2, fitted) & page;
  return over(flatten(conversion.render({shown, size}, progress)), [&] { return checks(size); });
}

}  // namespace facesketch::plugin
