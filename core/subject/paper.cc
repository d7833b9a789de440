// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/paper.h"

#include "core/base/opencv.h"
#include "core/face/parts.h"
#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/subject/borders.h"

namespace facesketch {

constexpr double kMaskSoftness = 0.8;  // pixels

cv::Mat1b paper_levels(const cv::Mat1b& drawing, double unit) {
  constexpr double kCellUnits = 6;
  constexpr double kDeepestShadow = 0.45;
  constexpr double kLitShare = 0.98;
  constexpr int kWidestShading = 21;  // cells: wider than a head of hair
  const cv::Mat1b small =
      resized(drawing, scaled(drawing.size(), std::min(1.0, 1 / (kCellUnits * unit))));

  // Closing removes whatever is darker than its surroundings, and keeps slopes and shadows' edges.
  cv::Mat1b paper;
  cv::morphologyEx(small, paper, cv::MORPH_CLOSE, cv::Mat1b::ones(kWidestShading, kWidestShading));
  // What stays very dark is a broad area of graphite or the table, not a shadow.
  paper = cv::max(paper, std::max(1.0, kDeepestShadow * percentile(small, kLitShare)));
  return blurred(paper, 1);
}

cv::Mat1b on_white_paper(const cv::Mat1b& drawing, double unit) {
  cv::Mat1b white;
  cv::divide(drawing, resized(paper_levels(drawing, unit), drawing.size()), white, 255);
  white.setTo(255, scan_borders(drawing));
  return white;
}

void include_outlines(const cv::Mat1b& drawing, const Layout& layout, cv::Mat1b& mask) {
  constexpr int kFaintestMark = 200;
  constexpr double kWidestGap = 7;  // units, each side of its middle
  const cv::Point2f head_centre(0, 0.2F);
  const cv::Size2f head_reach(2.1F, 2.7F);
  cv::Mat1b busts = cv::Mat1b::zeros(layout.coarse);
  for (const Eyes& eyes : layout.faces_on(layout.coarse)) {
    fill_on_face(busts, eyes, head_centre, head_reach);
    fill_on_face(busts, eyes, {0, 4.5F}, {4, 3});
  }
  const cv::Mat1b marks = busts & (resized(drawing, layout.coarse) < kFaintestMark);
  const cv::Mat1b missed = marks & (resized(mask, layout.coarse) < 128);
  if (3 * cv::countNonZero(missed) <= cv::countNonZero(marks)) return;

  // The paper is what a disc can reach from above without crossing a line.
  const cv::Mat disc = disc_of(kWidestGap * layout.unit_on(layout.coarse));
  cv::Mat1b barriers;
  cv::dilate(marks, barriers, disc);
  // A head that is cut off by the top of the sheet is closed along it.
  for (const Eyes& eyes : layout.faces_on(layout.coarse)) {
    cv::Mat1b head = cv::Mat1b::zeros(1, barriers.cols);
    fill_on_face(head, eyes, head_centre, head_reach);
    barriers(cv::boundingRect(head & barriers.row(0))) = 255;
  }
  cv::copyMakeBorder(barriers, barriers, 1, 0, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::floodFill(barriers, {0, 0}, 1);
  cv::Mat1b enclosed;
  cv::erode(barriers(cv::Rect({1, 1}, layout.coarse)) != 1, enclosed, disc);
  mask = mask | resized(blurred(enclosed, kMaskSoftness), mask.size());
}

void close_heads(const Layout& layout, cv::Mat1b& mask) {
  cv::Mat1b solid = resized(mask, layout.coarse) > 215;
  cv::Mat1b heads = cv::Mat1b::zeros(solid.size());
  cv::Mat1b faces = heads.clone();
  for (const Face& face : transformed(resizing(layout.picture, layout.coarse), layout.cast.faces)) {
    fill_on_face(heads, face.eyes, {0, -0.4F}, {1.1F, 1.8F});
    if (face.landmarks.empty()) continue;
    Outline hull;
    cv::convexHull(face.landmarks, hull);
    fill(faces, hull, 255);
  }
  // A head may well be cut off by the top of the sheet.
  cv::Mat1b sides(solid.size(), 255);
  sides(cv::Rect(1, 0, sides.cols - 2, sides.rows - 1) & cv::Rect({}, sides.size())) = 0;
  const cv::Mat1b open = ~(solid | faces);
  cv::Mat1b holes = parts_touching(open & ~parts_touching(open, sides), heads);
  cv::dilate(holes, holes, disc_of(1));
  mask = cv::max(cv::Mat(mask), resized(blurred(holes | faces, kMaskSoftness), mask.size()));
}

}  // namespace facesketch
