// SPDX-License-Identifier: GPL-3.0-or-later
// The sizes at which a picture is worked on, and where its faces lie.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/face/faces.h"
#include "core/face/frame.h"

namespace facesketch {

// Lengths that scale with the face are given in units: a fiftieth of the distance between the eyes,
// which is one pixel of the standard frame.
inline constexpr double kUnitsBetweenEyes = 50;

// A sheet is a resized copy of the whole picture.
struct Layout {
  cv::Size picture;
  cv::Size fine;    // the sheet that lines and fine tone are taken from
  cv::Size coarse;  // the sheet of the estimate, at about the scale of the frame
  Frame frame;
  bool aligned = false;      // the picture is the frame, whatever its size
  std::vector<Face> faces;   // to draw, in the picture's coordinates
  std::vector<Face> others;  // found, but not to be drawn

  [[nodiscard]] std::vector<Eyes> faces_on(cv::Size sheet) const;

  // Pixels in a unit of the middle-sized face.
  [[nodiscard]] double unit_on(cv::Size sheet) const;

  [[nodiscard]] cv::Matx23d frame_from(cv::Size sheet, int face) const;
  bool operator==(const Layout&) const = default;
};

Layout layout_around(cv::Size picture, std::vector<Face> faces, const Frame& frame);

// Throws Fault::kUnsuited if the picture has quite another shape than the frame.
Layout aligned_layout(cv::Size picture, const Frame& frame);

}  // namespace facesketch
