// SPDX-License-Identifier: GPL-3.0-or-later
// The tones of lips and teeth.
#pragma once

#include "core/marks/study.h"

namespace facesketch {

// Gives pale lips their shapes, and makes the teeth one row that turns into the dark. `neutral`
// gets 1 where there is no colour.
void shade_mouth(const Study& study, const FaceParts& face, cv::Mat1f& density, cv::Mat1f& neutral);

}  // namespace facesketch
