// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/sitter.h"

#include <algorithm>

#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/image/filters.h"
#include "core/marks/stroke.h"
#include "core/revise/look.h"
#include "core/revise/masks.h"
#include "core/subject/cast.h"
#include "core/subject/face_choice.h"

namespace facesketch::revise {
namespace {

// cv::remap takes no larger head.
constexpr double kMostEyeDistance = 3000;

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

Face placed_face(const cv::Mat3b& picture, const Eyes& eyes) {
  check_placed_eyes(eyes, picture.size());
  const Face face = face_at(picture, eyes);
  if (!face.landmarks.empty()) return face;
  // Where the mesh sees nothing, the features are taken to be where they usually are.
  const Shape& usual = population().usual;
  const cv::Matx23d picture_from_usual = transform_between(
      {Half{usual, -1}.turned(Half{usual, -1}.eye()), Half{usual, 1}.eye()}, eyes);
  Face assumed{eyes, std::vector(kLandmarks, between(eyes))};
  for (int i = 0; i < mesh_sites(); ++i) {
    assumed.landmarks[sites()[i].landmark] = transformed(picture_from_usual, usual[i]);
  }
  return assumed;
}

}  // namespace

cv::Mat3b Sitter::on(const Sheet& sheet) const {
  return warp(picture, chained(sheet.from_frame(), inverted(from_frame())), sheet.size());
}

cv::Rect Sitter::under(const cv::Rect2f& area) const {
  std::vector<cv::Point2f> corners = {
      area.tl(), area.br(), {area.x, area.br().y}, {area.br().x, area.y}};
  cv::transform(corners, corners, from_frame());
  return cv::boundingRect(corners) & cv::Rect({}, picture.size());
}

Sheet Sitter::sheet(const cv::Rect2f& area, float least, float most) const {
  return {area, std::clamp(static_cast<float>(eye_distance(eyes)), least, most)};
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

ChosenFace choose_face(const cv::Mat3b& picture, const Origin& origin, const cv::Mat1b& selection) {
  std::vector<Face> faces = find_faces(picture);
  Face face;
  if (origin.eyes) {
    face = placed_face(picture, *origin.eyes);
  } else if (origin.face > std::ssize(faces) && !faces.empty()) {
    throw Error(Fault::kUnsuited, format(_("There is no face %d: the picture shows %zu."),
                                         origin.face, faces.size()));
  } else if (origin.face > 0 && !faces.empty()) {
    face = faces[origin.face - 1];
  } else {
    for (const Face& found : faces) {
      if (is_selected(found.eyes, selection) && eye_distance(found.eyes) > eye_distance(face.eyes))
        face = found;
    }
  }
  if (face.landmarks.empty() && faces.empty()) throw no_face_found();
  if (face.landmarks.empty()) throw Error(Fault::kUnsuited, _("The selection touches no face."));
  if (eye_distance(face.eyes) > kMostEyeDistance) {
    throw Error(
        Fault::kLimit,
        format(_("The eyes are %.0f pixels apart, and the limit is %.0f. Scale the picture down."),
               eye_distance(face.eyes), kMostEyeDistance));
  }
  std::erase_if(faces, [&](const Face& other) { return same_face(other.eyes, face.eyes); });
  return {face, faces};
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
