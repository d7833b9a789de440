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

// Who is to be drawn, in a picture's own coordinates.
struct Cast {
  std::vector<Face> faces;
  std::vector<Face> profiles{};
  std::vector<Face> others{};  // found, but not to be drawn
  bool exclusive = false;      // nor is anyone whose head was not found
  bool operator==(const Cast&) const = default;
};

// Everything is worked on upright. A sheet is a resized copy of the whole upright picture.
struct Layout {
  Turn turn;  // sets the source upright
  cv::Size picture;
  cv::Size fine{};    // the sheet that lines and fine tone are taken from
  cv::Size coarse{};  // the sheet of the estimate, at about the scale of the frame
  Frame frame;
  bool aligned = false;  // the picture is the frame, whatever its size
  Cast cast;

  [[nodiscard]] std::vector<Eyes> faces_on(cv::Size sheet) const;
  // The head_of each face, and then of each profile.
  [[nodiscard]] std::vector<Eyes> heads_on(cv::Size sheet) const;
  // Those, and then the others.
  [[nodiscard]] std::vector<Eyes> everyone_on(cv::Size sheet) const;

  // Pixels in a unit of the middle-sized head; without one, of a head that would suit the picture.
  [[nodiscard]] double unit_on(cv::Size sheet) const;

  [[nodiscard]] cv::Matx23d frame_from(cv::Size sheet, int face) const;

  // The faces in the source's coordinates.
  [[nodiscard]] std::vector<Face> source_faces() const;

  bool operator==(const Layout&) const = default;
};

Layout layout_around(cv::Size source, const Cast& cast, const Frame& frame);

// Throws Fault::kUnsuited if the picture has quite another shape than the frame.
Layout aligned_layout(cv::Size picture, const Frame& frame);

}  // namespace facesketch
