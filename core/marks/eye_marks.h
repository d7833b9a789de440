// SPDX-License-Identifier: GPL-3.0-or-later
// The eyes, which are the crispest marks of a portrait.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/study.h"

namespace facesketch {

// How far the marks of an eye are trusted over the photo's own tones, from 0 to 1.
float eye_trust(const Study& study, const FaceParts& face, const EyeParts& eye);

struct Catchlight {
  cv::Point2f centre;
  float radius;
};

// Where the photo has one, or else above and to the left of the pupil.
Catchlight catchlight_of(const Study& study, const FaceParts& face, const EyeParts& eye);

// Adds the lids, the iris and the pupil, and sets `drawn` where no other line is wanted.
void add_eyes(const Study& study, const FaceParts& face, const Hand& hand, Strokes& strokes,
              cv::Mat1b& drawn);

}  // namespace facesketch
