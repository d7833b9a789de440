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

constexpr double kFinePixelsPerUnit = 4.5;
constexpr double kMostFinePixels = 6e6;
constexpr double kMostCoarsePixels = 1.5e6;

// The sheet on which a unit has `pixels`, unless that is larger than the picture or than `area`.
cv::Size sheet_with(const Layout& layout, double pixels, double area) {
  const double picture_area = static_cast<double>(layout.picture.width) * layout.picture.height;
  return scaled(layout.picture, std::min({1.0, pixels / layout.unit_on(layout.picture),
                                          std::sqrt(area / picture_area)}));
}

cv::Size fine_sheet(const Layout& layout) {
  return sheet_with(layout, kFinePixelsPerUnit, kMostFinePixels);
}

}  // namespace

std::vector<Eyes> Layout::faces_on(cv::Size sheet) const {
  std::vector<Eyes> moved;
  for (const Face& face : faces) moved.push_back(transformed(resizing(picture, sheet), face.eyes));
  return moved;
}

double Layout::unit_on(cv::Size sheet) const {
  std::vector<double> distances;
  for (const Eyes& eyes : faces_on(sheet)) distances.push_back(eye_distance(eyes));
  std::ranges::sort(distances);
  return distances[distances.size() / 2] / kUnitsBetweenEyes;
}

cv::Matx23d Layout::frame_from(cv::Size sheet, int face) const {
  return aligned ? resizing(sheet, frame.size)
                 : transform_between(faces_on(sheet)[face], frame.eyes);
}

Layout layout_around(cv::Size picture, std::vector<Face> faces, const Frame& frame) {
  Layout layout{picture, {}, {}, frame, false, std::move(faces), {}};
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
  Layout layout{picture, {}, frame.size, frame, true, {{eyes, {}}}, {}};
  layout.fine = fine_sheet(layout);
  return layout;
}

}  // namespace facesketch
