// SPDX-License-Identifier: GPL-3.0-or-later
// The person whose face is revised, as the picture shows them.
#pragma once

#include "core/image/render.h"
#include "core/revise/revision.h"

namespace facesketch::revise {

// What anything that is added has to match. Colours are from 0 to 255.
struct Look {
  cv::Vec3f cheeks;  // in a drawing, about the paper
  cv::Vec3f ink;     // the deepest shadow, or the heaviest mark
  cv::Vec3f hair;
  float softness = 0;  // the picture's blur, in eye distances
  float grain = 0;     // its noise, in levels
};

struct Sitter {
  cv::Mat3b picture;
  cv::Mat1b alpha;  // empty if it is opaque
  Eyes eyes;
  bool drawn = false;
  Pose pose{};
  Shape seen{};  // in the face frame
  Shape frontal{};
  Look look{};

  // From 0 to 1, on kHeadSheet.
  cv::Mat1f matte{};
  cv::Mat1f hair{};
  cv::Mat1f skin{};

  [[nodiscard]] cv::Matx23d from_frame() const { return transform_between(kFrameEyes, eyes); }
  [[nodiscard]] cv::Mat3b on(const Sheet& sheet) const;

  // The part of the picture that a sheet covers.
  [[nodiscard]] cv::Rect under(const cv::Rect2f& area) const;

  // A sheet as fine as the picture is, within bounds.
  [[nodiscard]] Sheet sheet(const cv::Rect2f& area, float least, float most) const;

  // The same person in a part of the picture, at another size.
  [[nodiscard]] Sitter in_view(const View& view) const;
};

struct ChosenFace {
  Face face;
  std::vector<Face> others{};
};

// The face that `origin` names, or else the largest that the selection touches. Throws
// Fault::kNoFace or Fault::kUnsuited if there is none that can be revised.
ChosenFace choose_face(const cv::Mat3b& picture, const Origin& origin,
                       const cv::Mat1b& selection = {});

Sitter find_sitter(const cv::Mat3b& picture, const cv::Mat1b& alpha, const ChosenFace& chosen,
                   Kind kind);

}  // namespace facesketch::revise
