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
  kFur,
  kSkin,
  kBrow,
  kEyeWhite,
  kIris,
  kLips,
  kMouth,
  kTeeth
};

// A Region for each pixel of `sheet`, a photo or a drawing. See Part for `parts`; `fur` may be
// empty.
cv::Mat1b find_regions(const cv::Mat3b& sheet, const cv::Mat1b& mask, const cv::Mat3b& parts,
                       const cv::Mat1b& fur, const std::vector<FaceParts>& faces);

// 255 on those regions.
cv::Mat1b any_of(const cv::Mat1b& regions, std::initializer_list<Region> wanted);

// With the eyes, brows and mouths.
cv::Mat1b skin_of(const cv::Mat1b& regions);

}  // namespace facesketch
