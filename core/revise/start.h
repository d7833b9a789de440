// SPDX-License-Identifier: GPL-3.0-or-later
// A face to begin an interview with, when there is no picture.
#pragma once

#include "core/estimate/synthesiser.h"
#include "core/photo/photo_options.h"

namespace facesketch::revise {

inline const cv::Size kStartSize(800, 1000);

// A drawing of the average face of that age and sex, in the middle of a sheet of this size.
// `synthesiser` makes sketches.
cv::Mat3b average_drawing(int age, Sex sex, const Synthesiser& synthesiser,
                          cv::Size size = kStartSize);

}  // namespace facesketch::revise
