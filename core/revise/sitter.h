// SPDX-License-Identifier: GPL-3.0-or-later
// The person whose face is revised, as the picture shows them.
#pragma once

#include "core/image/render.h"
#include "core/revise/chosen_face.h"

namespace facesketch::revise {

// What anything that is added has to match. Colours are from 0 to 255.
struct Look {
  cv::Vec3f cheeks;  // in a drawing, about the paper
  cv::Vec3f ink;     // the deepest shadow, or the heaviest mark
  cv::Vec3f hair;
  float softness = 0;  // the picture's blur, in eye distances
  float grain = 0;     // its noise, in levels
};

// A sheet that is as fine as the picture, between two scales.
struct SheetRange {
  cv::Rect2f area;
  float coarsest;
  float finest;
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
  [[nodiscard]] cv::Matx23d sheet_from_picture(const Sheet& sheet) const;
  [[nodiscard]] cv::Matx23d picture_from_sheet(const Sheet& sheet) const;
  [[nodiscard]] cv::Mat3b on(const Sheet& sheet) const;
  [[nodiscard]] cv::Mat1f brows_on(const Sheet& sheet, float softness = 0) const;

  // The part of the picture that a sheet covers.
  [[nodiscard]] cv::Rect under(const cv::Rect2f& area) const;

  [[nodiscard]] Sheet sheet(const SheetRange& range) const;

  // The same person in a part of the picture, at another size.
  [[nodiscard]] Sitter in_view(const View& view) const;
};

Sitter find_sitter(const cv::Mat3b& picture, const cv::Mat1b& alpha, const ChosenFace& chosen,
                   Kind kind);

}  // namespace facesketch::revise
