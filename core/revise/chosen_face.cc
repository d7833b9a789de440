// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/chosen_face.h"

#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/subject/cast.h"

namespace facesketch::revise {
namespace {

// cv::remap takes no larger head.
constexpr double kMostEyeDistance = 3000;

Face placed_face(const cv::Mat3b& picture, const Eyes& eyes) {
  check_placed_eyes(eyes, picture.size());
  const Face face = face_at(picture, eyes);
  if (!face.landmarks.empty()) return face;
  // Where the mesh sees nothing, the features are taken to be where they usually are.
  const Shape& usual = population().usual;
  const cv::Matx23d picture_from_usual = transform_between(eyes_of(usual), eyes);
  Face assumed{eyes, std::vector(kLandmarks, between(eyes))};
  for (int i = 0; i < mesh_sites(); ++i) {
    assumed.landmarks[sites()[i].landmark] = transformed(picture_from_usual, usual[i]);
  }
  return assumed;
}

}  // namespace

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
    face = largest_selected(faces, selection).value_or(Face());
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

}  // namespace facesketch::revise
