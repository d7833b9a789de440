// SPDX-License-Identifier: GPL-3.0-or-later
// Which faces of a picture are used.
#pragma once

#include "core/subject/layout.h"
#include "core/subject/touch_up.h"

namespace facesketch {

struct FaceChoice {
  int face = 0;                 // counted from 1, left to right; 0 is every face
  std::vector<int> left_out{};  // counted likewise
  std::vector<Eyes> eyes{};     // placed by hand: each corrects the face that is there, or adds one
  std::vector<Eyes> false_faces{};  // found where there is none
  std::vector<TouchUp> touch_ups{};
  std::string mask{};    // a file that replaces the matte
  bool aligned = false;  // the picture is cropped as the model's frame is
  bool operator==(const FaceChoice&) const = default;
};

OptionTable option_table(FaceChoice& choice);

// Whether the selection, which covers the picture, touches the face. An empty one holds them all.
bool is_selected(const Eyes& eyes, const cv::Mat1b& selection);

// The heads that were found, without the false ones and with the eyes that were placed.
Heads corrected_heads(const cv::Mat3b& picture, Heads heads, const FaceChoice& choice);

// Throws Fault::kUnsuited if the choice names a face that is not there, or leaves nobody.
Cast choose_cast(const Heads& heads, const FaceChoice& choice, const cv::Mat1b& selection);

}  // namespace facesketch
