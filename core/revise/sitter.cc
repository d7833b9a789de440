// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/sitter.h"

#include <algorithm>

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/marks/stroke.h"
#include "core/revise/look.h"
#include "core/revise/masks.h"

namespace facesketch::revise {
namespace {

// The first point from `from` towards `to` that is outside the mask, or else `to`.
cv::Point2f edge_of(const cv::Mat1f& mask, cv::Point2f from, cv::Point2f to) {
  const int steps = cvCeil(cv::norm(to - from) * kHeadSheet.scale);
  for (int step = 0; step < steps; ++step) {
    const cv::Point2f point = from + (to - from) * step / steps;
    if (sample(mask, kHeadSheet.pixel(point)) < 0.5F) return point;
  }
  return to;
}

// Moves the sites of the hairline and of the skull from their usual places to this person's.
void fit_outer_sites(Sitter& sitter) {
  constexpr float kLeastForehead = 0.2F;
  constexpr float kMostForehead = 1.3F;
  constexpr float kLeastHair = 0.15F;
  constexpr float kLeastSkull = 0.75F;  // of the usual
  constexpr float kMostSkull = 1.4F;
  Shape& seen = sitter.seen;
  const cv::Point2f centre = (seen[site_index(kFaceSide, -1)] + seen[site_index(kFaceSide, 1)]) / 2;
  for (const int side : {-1, 1}) {
    for (const int name : {kCrown, kCrownSide, kSkullCorner, kSkullSide}) {
      if (name == kCrown && side > 0) continue;
      cv::Point2f& point = seen[site_index(name, side)];
      point = edge_of(sitter.matte, centre + (point - centre) * kLeastSkull,
                      centre + (point - centre) * kMostSkull);
    }
    const float brow = Half{seen, side}[kBrowPeak].y;
    for (const auto& [name, above] : {std::pair{kHairlineMiddle, kCrown},
                                      {kHairlineCorner, kCrownSide},
                                      {kHairlineSide, kCrownSide}}) {
      cv::Point2f& point = seen[site_index(name, side)];
      const float highest = std::max(brow - kMostForehead, Half{seen, side}[above].y + kLeastHair);
      point = edge_of(sitter.skin, {point.x, brow - kLeastForehead}, {point.x, highest});
    }
  }
}

}  // namespace

cv::Matx23d Sitter::sheet_from_picture(const Sheet& sheet) const {
  return chained(sheet.from_frame(), inverted(from_frame()));
}

cv::Matx23d Sitter::picture_from_sheet(const Sheet& sheet) const {
  return chained(from_frame(), inverted(sheet.from_frame()));
}

cv::Mat3b Sitter::on(const Sheet& sheet) const {
  return warp(picture, sheet_from_picture(sheet), sheet.size());
}

cv::Mat1f Sitter::brows_on(const Sheet& sheet, float softness) const {
  return sheet.mask(brow_of({seen, -1}), softness) + sheet.mask(brow_of({seen, 1}), softness);
}

cv::Rect Sitter::under(const cv::Rect2f& area) const {
  std::vector<cv::Point2f> corners = {
      area.tl(), area.br(), {area.x, area.br().y}, {area.br().x, area.y}};
  cv::transform(corners, corners, from_frame());
  return cv::boundingRect(corners) & cv::Rect({}, picture.size());
}

Sheet Sitter::sheet(const SheetRange& range) const {
  return {range.area,
          std::clamp(static_cast<float>(eye_distance(eyes)), range.coarsest, range.finest)};
}

Sitter Sitter::in_view(const View& view) const {
  Sitter result = *this;
  result.picture = resized(picture(view.region), view.size);
  if (!alpha.empty()) result.alpha = resized(alpha(view.region), view.size);
  const cv::Point2f corner = view.region.tl();
  result.eyes = transformed(resizing(view.region.size(), view.size),
                            Eyes{eyes.left - corner, eyes.right - corner});
  result.look.grain *=
      std::min(1.F, static_cast<float>(view.size.width) / static_cast<float>(view.region.width));
  return result;
}

Sitter find_sitter(const cv::Mat3b& picture, const cv::Mat1b& alpha, const ChosenFace& chosen,
                   Kind kind) {
  const Population& all = population();
  const bool opaque = alpha.empty() || cv::countNonZero(alpha != 255) == 0;
  Sitter sitter{picture, opaque ? cv::Mat1b() : alpha, chosen.face.eyes};
  const Shape mesh = mesh_shape(chosen.face);
  sitter.pose = fit_pose(mesh, all.usual, all.depths);
  sitter.seen =
      sitter.pose.seen(with_outer_sites(sitter.pose.frontal(mesh, all.depths)), all.depths);
  sitter.drawn = kind == Kind::kAutomatic ? looks_drawn(sitter) : kind == Kind::kDrawing;
  sitter.look = look_of(sitter);
  find_masks(sitter, chosen.others);
  sitter.look.hair = hair_colour(sitter);
  fit_outer_sites(sitter);
  sitter.frontal = sitter.pose.frontal(sitter.seen, all.depths);
  return sitter;
}

}  // namespace facesketch::revise
