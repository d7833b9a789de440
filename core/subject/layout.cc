// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/layout.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

constexpr double kFinePixelsPerUnit = 3.6;
constexpr double kMostFinePixels = 3e6;
constexpr double kMostCoarsePixels = 0.6e6;

// The sheet on which a unit has `pixels`, unless that is larger than the picture or than `area`.
cv::Size sheet_with(const Layout& layout, double pixels, double area) {
  const double picture_area = static_cast<double>(layout.picture.width) * layout.picture.height;
  return scaled(layout.picture, std::min({1.0, pixels / layout.unit_on(layout.picture),
                                          std::sqrt(area / picture_area)}));
}

void fit_sheets(Layout& layout) {
  layout.fine = sheet_with(layout, kFinePixelsPerUnit, kMostFinePixels);
  layout.coarse = layout.aligned
                      ? layout.frame.size
                      : sheet_with(layout, eye_distance(layout.frame.eyes) / kUnitsBetweenEyes,
                                   kMostCoarsePixels);
}

// Without the heads that are too far off the page for any of the person to show.
Cast moved_onto(cv::Size page, const cv::Matx23d& page_from_here, Cast cast) {
  constexpr float kReach = 12;  // eye distances
  for (std::vector<Face>* faces : {&cast.faces, &cast.profiles, &cast.others}) {
    *faces = transformed(page_from_here, *faces);
    std::erase_if(*faces, [&](const Face& face) {
      return (box_on_face(head_of(face), {}, kReach) & cv::Rect({}, page)).empty();
    });
    sort_left_to_right(*faces);
  }
  return cast;
}

void add_heads(const std::vector<Face>& faces, const cv::Matx23d& sheet_from_picture,
               std::vector<Eyes>& heads) {
  for (const Face& face : faces) heads.push_back(transformed(sheet_from_picture, head_of(face)));
}

}  // namespace

std::vector<Eyes> Layout::faces_on(cv::Size sheet) const {
  std::vector<Eyes> moved;
  for (const Face& face : cast.faces)
    moved.push_back(transformed(resizing(picture, sheet), face.eyes));
  return moved;
}

std::vector<Eyes> Layout::heads_on(cv::Size sheet) const {
  std::vector<Eyes> heads;
  add_heads(cast.faces, resizing(picture, sheet), heads);
  add_heads(cast.profiles, resizing(picture, sheet), heads);
  return heads;
}

std::vector<Eyes> Layout::everyone_on(cv::Size sheet) const {
  std::vector<Eyes> heads = heads_on(sheet);
  add_heads(cast.others, resizing(picture, sheet), heads);
  return heads;
}

double Layout::unit_on(cv::Size sheet) const {
  return eye_pixels * sheet.width / picture.width / kUnitsBetweenEyes;
}

cv::Matx23d Page::from_picture() const {
  return chained(resizing(region.size(), size), shifting(-region.tl()));
}

cv::Matx23d Layout::from_source(cv::Size sheet) const {
  return chained(resizing(picture, sheet), chained(turn.transform(), page.from_picture()));
}

cv::Mat Layout::on_fine_sheet(const cv::Mat& covering) const {
  if (covering.empty()) return covering;
  if (page.region == cv::Rect({}, source)) return resized(turn(covering), fine);
  return warp(covering, chained(from_source(fine), resizing(covering.size(), source)), fine);
}

cv::Rect Layout::shown_on(cv::Size sheet) const {
  return pixels_in(transformed(resizing(picture, sheet), shown));
}

cv::Matx23d Layout::frame_from(cv::Size sheet, int face) const {
  return aligned ? resizing(sheet, frame.size)
                 : transform_between(faces_on(sheet)[face], frame.eyes);
}

std::vector<Face> Layout::faces_on_page() const {
  return transformed(turn.back().transform(), cast.faces);
}

Layout layout_on(const Page& page, cv::Size source, const Cast& cast, const Frame& frame) {
  constexpr double kEyeDistancesInAPicture = 8;
  const Turn turn = turn_to_upright(cast.faces, page.size);
  Layout layout{
      .source = source,
      .page = page,
      .turn = turn,
      .picture = turn.turned_size(),
      .frame = frame,
      .cast = moved_onto(turn.turned_size(), chained(turn.transform(), page.from_picture()), cast)};
  const cv::Point2d margin(page.margin, page.margin);
  layout.shown =
      transformed(layout.from_source(layout.picture), cv::Rect2d({}, cv::Size2d(source))) &
      cv::Rect2d(margin, cv::Point2d(cv::Point(layout.picture)) - margin);
  for (const Eyes& head : layout.heads_on(layout.picture))
    layout.eye_pixels = std::max(layout.eye_pixels, eye_distance(head));
  if (layout.eye_pixels == 0)
    layout.eye_pixels = std::sqrt(cv::Size2d(page.size).area()) / kEyeDistancesInAPicture;
  fit_sheets(layout);
  return layout;
}

Layout reduced(Layout layout, double pixels) {
  layout.fine = at_most(layout.fine, pixels);
  if (layout.coarse.width > layout.fine.width && !layout.aligned) layout.coarse = layout.fine;
  return layout;
}

Layout close_up_of(const Layout& layout, const Eyes& head) {
  constexpr double kFewestEyePixels = 56;
  constexpr double kMostEyePixels = 110;
  const cv::Matx23d source_from_page = inverted(layout.from_source(layout.picture));
  const Eyes in_source = transformed(source_from_page, head);
  const cv::Rect region = box_on_face(in_source, kCloseUpCentre, kCloseUpRadius);
  Layout close = layout;
  close.eye_pixels = std::clamp(eye_distance(in_source), kFewestEyePixels, kMostEyePixels);
  close.page = {scaled(region.size(), close.eye_pixels / eye_distance(in_source)), region};
  close.turn.size = close.page.size;
  close.picture = close.turn.turned_size();
  const cv::Matx23d close_from_page = chained(close.from_source(close.picture), source_from_page);
  close.cast = moved_onto(close.picture, close_from_page, layout.cast);
  close.shown = transformed(close_from_page, layout.shown);
  fit_sheets(close);
  return close;
}

Layout aligned_layout(cv::Size picture, const Frame& frame) {
  constexpr double kMostStretch = 0.1;  // as a logarithm
  if (std::abs(std::log(picture.aspectRatio() / frame.size.aspectRatio())) > kMostStretch) {
    throw Error(Fault::kUnsuited,
                format(_("The picture is %d×%d, which is not the shape of the model’s %d×%d frame, "
                         "so it cannot be taken as already aligned."),
                       picture.width, picture.height, frame.size.width, frame.size.height));
  }
  const Eyes eyes = transformed(resizing(frame.size, picture), frame.eyes);
  Layout layout = layout_around(picture, {{Face{eyes, {}}}}, frame);
  layout.aligned = true;
  fit_sheets(layout);
  return layout;
}

}  // namespace facesketch
