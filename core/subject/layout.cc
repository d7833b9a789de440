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

cv::Size fine_sheet(const Layout& layout) {
  return sheet_with(layout, kFinePixelsPerUnit, kMostFinePixels);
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
  constexpr double kEyeDistancesInAPicture = 8;
  std::vector<double> distances;
  for (const Eyes& eyes : heads_on(sheet)) distances.push_back(eye_distance(eyes));
  if (distances.empty()) distances = {std::sqrt(sheet.area()) / kEyeDistancesInAPicture};
  std::ranges::sort(distances);
  return distances[distances.size() / 2] / kUnitsBetweenEyes;
}

cv::Matx23d Layout::frame_from(cv::Size sheet, int face) const {
  return aligned ? resizing(sheet, frame.size)
                 : transform_between(faces_on(sheet)[face], frame.eyes);
}

std::vector<Face> Layout::source_faces() const {
  return transformed(turn.back().transform(), cast.faces);
}

Layout layout_around(cv::Size source, const Cast& cast, const Frame& frame) {
  const Turn turn = turn_to_upright(cast.faces, source);
  const auto upright = [&](const std::vector<Face>& faces) {
    std::vector<Face> turned = transformed(turn.transform(), faces);
    sort_left_to_right(turned);
    return turned;
  };
  Layout layout{
      .turn = turn,
      .picture = turn.turned_size(),
      .frame = frame,
      .cast = {upright(cast.faces), upright(cast.profiles), upright(cast.others), cast.exclusive}};
  layout.fine = fine_sheet(layout);
  layout.coarse =
      sheet_with(layout, eye_distance(frame.eyes) / kUnitsBetweenEyes, kMostCoarsePixels);
  return layout;
}

Layout aligned_layout(cv::Size picture, const Frame& frame) {
  if (std::abs(std::log(picture.aspectRatio() / frame.size.aspectRatio())) > 0.1) {
    throw Error(Fault::kUnsuited,
                format(_("The picture is %d×%d, which is not the shape of the model’s %d×%d frame, "
                         "so it cannot be taken as already aligned."),
                       picture.width, picture.height, frame.size.width, frame.size.height));
  }
  const Eyes eyes = transformed(resizing(frame.size, picture), frame.eyes);
  Layout layout{.turn = {0, picture},
                .picture = picture,
                .coarse = frame.size,
                .frame = frame,
                .aligned = true,
                .cast = {{Face{eyes, {}}}}};
  layout.fine = fine_sheet(layout);
  return layout;
}

}  // namespace facesketch
