// SPDX-License-Identifier: GPL-3.0-or-later
// What each pixel of a person is.
#pragma once

#include <vector>

#include "core/face/parts.h"
#include "core/subject/layout.h"

namespace facesketch {

// kOther is clothes, and whatever else is drawn. kMouth is the dark between the lips.
enum Region : uint8_t {
  kBlank,
  kOther,
  kHair,
  kSkin,
  kBrow,
  kEyeWhite,
  kIris,
  kLips,
  kMouth,
  kTeeth
};

// A Region for each pixel of `sheet`, a photo or a drawing. `faces` are in its coordinates.
cv::Mat1b find_regions(const cv::Mat3b& sheet, const cv::Mat1b& mask, const Layout& layout,
                       const std::vector<FaceParts>& faces);

}  // namespace facesketch
