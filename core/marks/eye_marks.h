// SPDX-License-Identifier: GPL-3.0-or-later
// The eyes: their tones, and their marks.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/study.h"

namespace facesketch {

// Models each eye that is plainly seen as a ball under a lid, no sharper than the rest of its face.
// `neutral` gets 1 where the eye has no colour.
void shade_eyes(const Study& study, const FaceParts& face, cv::Mat1f& density, cv::Mat1f& neutral);

// Adds the lids, the lashes, the iris and the pupil, and sets `drawn` where no other line is
// wanted.
void add_eyes(const Study& study, const FaceParts& face, const Hand& hand, Strokes& strokes,
              cv::Mat1b& drawn);

}  // namespace facesketch
