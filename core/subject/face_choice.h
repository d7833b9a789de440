// SPDX-License-Identifier: GPL-3.0-or-later
// Which faces of a picture are used.
#pragma once

#include <functional>

#include "core/subject/layout.h"

namespace facesketch {

struct FaceChoice {
  int face = 0;                // counted from 1, left to right; 0 is every face
  std::optional<Eyes> eyes{};  // one face, placed by hand
  bool aligned = false;        // the picture is cropped as the model's frame is
  bool operator==(const FaceChoice&) const = default;
};

OptionTable option_table(FaceChoice& choice);

// Whether the selection, which covers the picture, touches the face. An empty one holds them all.
bool is_selected(const Eyes& eyes, const cv::Mat1b& selection);

// The layout for the chosen faces. `found` is asked for the picture's faces only if they are
// needed. Throws Fault::kNoFace if none is chosen.
Layout choose_faces(const cv::Mat3b& picture, const cv::Mat1b& selection, const FaceChoice& choice,
                    const Frame& frame, const std::function<std::vector<Face>()>& found);

}  // namespace facesketch
