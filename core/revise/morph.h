// SPDX-License-Identifier: GPL-3.0-or-later
// Averaging several witnesses' pictures of one person, whose errors then partly cancel.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

inline constexpr size_t kMostMorphed = 32;

struct Morph {
  cv::Mat3b picture;
  Origin origin;  // by which its face is found, to be revised further
};

// In the first one's picture and pose, with its background. Each counts equally.
Morph morph(const std::vector<Sitter>& sitters);

}  // namespace facesketch::revise
