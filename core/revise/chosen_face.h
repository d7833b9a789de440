// SPDX-License-Identifier: GPL-3.0-or-later
// Which of a picture's faces is revised.
#pragma once

#include "core/revise/revision.h"

namespace facesketch::revise {

struct ChosenFace {
  Face face;
  std::vector<Face> others{};
};

// The face that `origin` names, or else the largest that the selection touches. Throws
// Fault::kNoFace or Fault::kUnsuited if there is none that can be revised.
ChosenFace choose_face(const cv::Mat3b& picture, const Origin& origin,
                       const cv::Mat1b& selection = {});

}  // namespace facesketch::revise
