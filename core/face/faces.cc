// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/faces.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/face/scan.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// A large picture is scanned at no less than this many pixels along its longer side.
constexpr int kScanSide = 2000;

const cv::Point2f kFaceCentre(0, 0.45F);  // see on_face

// A picture, and a copy that is reduced by a power of two.
struct Reduced {
  explicit Reduced(const cv::Mat3b& picture) : full(picture), pixels(picture) {
    while (std::max(pixels.cols, pixels.rows) >= 1.5 * kScanSide &&
           std::min(pixels.cols, pixels.rows) > 1) {
      cv::resize(pixels, pixels, {}, 0.5, 0.5, cv::INTER_AREA);
      step *= 2;
    }
  }

  cv::Mat3b full;
  cv::Mat3b pixels;
  float step = 1;
};

// On this grid a quarter turn is exact, so a turned picture gives the very same drawing.
cv::Point2f on_grid(cv::Point2f point) {
  constexpr float kSteps = 16;
  return cv::Point2f(std::round(point.x * kSteps), std::round(point.y * kSteps)) / kSteps;
}

// The mesh is steadiest when the crop comes from its own landmarks.
Face refitted(const Reduced& picture, const Detection& found) {
  const Square& box = found.fit.box;
  const cv::Point2f centre =
      box.centre * picture.step + cv::Point2f(picture.step - 1, picture.step - 1) / 2;
  Face face = fit_mesh(picture.full, {centre, box.side * picture.step, box.turn}).face;
  face.eyes = {on_grid(face.eyes.left), on_grid(face.eyes.right)};
  for (cv::Point2f& point : face.landmarks) point = on_grid(point);
  return face;
}

// A mouth and its chin can pass for a small face.
bool is_part_of(const Face& small, const Face& large) {
  constexpr double kLargestShare = 0.7;
  const cv::Point2f mouth = on_face(large.eyes, {0, 0.9F});
  return eye_distance(small.eyes) < kLargestShare * eye_distance(large.eyes) &&
         cv::norm(between(small.eyes) - mouth) < eye_distance(large.eyes) / 2;
}

Heads heads_from(const Reduced& picture, std::vector<Detection> found) {
  scan_closer(picture.pixels, found);
  std::vector<Face> faces(found.size());
  parallel_for(static_cast<int>(found.size()),
               [&](int i) { faces[i] = refitted(picture, found[i]); });
  Heads heads;
  for (size_t i = 0; i < faces.size(); ++i) {
    // Two boxes may settle on one face only now.
    const auto same = [&](const Face& other) {
      return same_face(head_of(other), head_of(faces[i]));
    };
    const auto holds = [&](const Face& other) { return is_part_of(faces[i], other); };
    if (std::ranges::any_of(heads.faces, same) || std::ranges::any_of(faces, holds) ||
        eye_distance(faces[i].eyes) < 1)
      continue;
    (found[i].is_profile() ? heads.profiles : heads.faces).push_back(faces[i]);
  }
  return heads;
}

// The face has these eyes, and no landmarks unless the mesh agrees.
Fit fit_at(const cv::Mat3b& picture, const Eyes& eyes) {
  constexpr double kSidePerEyeDistance = 2.65;
  constexpr double kMostError = 0.45;  // eye distances
  const cv::Point2f across = eyes.right - eyes.left;
  const Fit first =
      fit_mesh(picture, {on_face(eyes, kFaceCentre), kSidePerEyeDistance * eye_distance(eyes),
                         std::atan2(across.y, across.x)});
  Fit fit = fit_mesh(picture, first.box);
  const double error = std::max(cv::norm(fit.face.eyes.left - eyes.left),
                                cv::norm(fit.face.eyes.right - eyes.right));
  if (fit.logit <= kLeastMeshLogit || error > kMostError * eye_distance(eyes)) fit = {};
  fit.face.eyes = eyes;
  return fit;
}

}  // namespace

Heads find_heads(const cv::Mat3b& picture) {
  const Reduced reduced(picture);
  const std::vector<Detection> found = scan_whole(reduced.pixels);
  std::vector<Face> faces;
  for (const Detection& face : found) {
    if (!face.is_profile()) faces.push_back(face.fit.face);
  }
  const Turn turn = turn_to_upright(faces, picture.size());
  Heads heads;
  if (turn.quarters != 0) {
    const Reduced upright(turn(picture));
    heads = heads_from(upright, scan_whole(upright.pixels));
    heads = {transformed(turn.back().transform(), heads.faces),
             transformed(turn.back().transform(), heads.profiles)};
  }
  if (heads.faces.empty()) heads = heads_from(reduced, found);
  sort_left_to_right(heads.faces);
  sort_left_to_right(heads.profiles);
  return heads;
}

// The tip of the nose lies between the eyes, and passes the further one as the head turns.
float frontality(const Face& face) {
  constexpr int kNoseTip = 1;
  constexpr float kThreeQuarters = 0.4F;  // eye distances from the middle
  constexpr float kProfile = 0.65F;
  if (face.landmarks.empty()) return 1;
  const cv::Point2f across = face.eyes.right - face.eyes.left;
  const float offset =
      (face.landmarks[kNoseTip] - between(face.eyes)).dot(across) / across.dot(across);
  return smoothstep(kProfile, kThreeQuarters, std::abs(offset));
}

Eyes head_of(const Face& face) {
  constexpr float kEyesPerFace = 0.38F;
  constexpr int kForehead = 10;
  constexpr int kChin = 152;
  if (frontality(face) > 0.5F) return face.eyes;
  const cv::Point2f down = (face.landmarks[kChin] - face.landmarks[kForehead]) * kEyesPerFace;
  const cv::Point2f half(down.y / 2, -down.x / 2);
  const cv::Rect2f box = cv::boundingRect(face.landmarks);
  const cv::Point2f middle = (box.tl() + box.br()) / 2 - kFaceCentre.y * down;
  return cv::norm(down) < 1 ? face.eyes : Eyes{middle - half, middle + half};
}

Turn turn_to_upright(const std::vector<Face>& faces, cv::Size picture) {
  // A head may well lean by 50 degrees in an upright photo.
  constexpr float kMostLean = 60;
  cv::Point2f across;
  for (const Face& face : faces) across += face.eyes.right - face.eyes.left;
  const float degrees = cv::fastAtan2(across.y, across.x);
  if (std::min(degrees, 360 - degrees) < kMostLean) return {0, picture};
  return {(4 - cvRound(degrees / 90)) % 4, picture};
}

std::vector<Face> transformed(const cv::Matx23d& to_from, std::vector<Face> faces) {
  for (Face& face : faces) {
    face.eyes = transformed(to_from, face.eyes);
    for (cv::Point2f& point : face.landmarks) point = transformed(to_from, point);
  }
  return faces;
}

void sort_left_to_right(std::vector<Face>& faces) {
  std::ranges::stable_sort(faces, {}, [](const Face& face) { return between(face.eyes).x; });
}

Error no_face_found() {
  return {Fault::kNoFace, _("No face was found. If there is one with both eyes in view, "
                            "place the eyes by hand (--eyes X1,Y1,X2,Y2).")};
}

Face largest_face(const cv::Mat3b& picture) {
  const std::vector<Face> faces = find_faces(picture);
  if (faces.empty()) throw no_face_found();
  return std::ranges::max(faces, {}, [](const Face& face) { return eye_distance(face.eyes); });
}

Face face_at(const cv::Mat3b& picture, const Eyes& eyes) {
  const Eyes swapped{eyes.right, eyes.left};
  // Eyes that are given from right to left are more often swapped than upside down.
  const auto [likely, other] =
      eyes.left.x <= eyes.right.x ? std::pair(eyes, swapped) : std::pair(swapped, eyes);
  const Fit first = fit_at(picture, likely);
  if (first.logit > kSureMeshLogit) return first.face;
  const Fit second = fit_at(picture, other);
  return second.logit > std::max(first.logit, kSureMeshLogit) ? second.face : first.face;
}

}  // namespace facesketch
