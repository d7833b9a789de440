// SPDX-License-Identifier: GPL-3.0-or-later
// Which people are drawn, and what the user has corrected in one picture.
#pragma once

#include "core/subject/layout.h"
#include "core/subject/touch_up.h"

namespace facesketch {

// Places are in the picture's pixels.
struct FaceChoice {
  int face = 0;                        // counted from 1, left to right; 0 is every face
  std::vector<int> left_out{};         // counted likewise
  std::vector<cv::Point2f> face_at{};  // the same two, by a place on each head
  std::vector<cv::Point2f> left_out_at{};
  std::vector<Eyes> eyes{};  // placed by hand: each corrects the face that is there, or adds one
  std::vector<Eyes> false_faces{};  // found where there is none
  std::vector<Eyes> irises{};
  std::vector<TouchUp> touch_ups{};
  std::string mask{};    // a file that replaces the matte
  bool aligned = false;  // the picture is cropped as the model's frame is

  [[nodiscard]] bool has_places() const;
  bool operator==(const FaceChoice&) const = default;
};

OptionTable option_table(FaceChoice& choice);

// For the picture after it was flipped, turned, scaled or cropped to that size.
FaceChoice moved_places(FaceChoice choice, const cv::Matx23d& to_from, cv::Size picture);

}  // namespace facesketch
