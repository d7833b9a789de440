// SPDX-License-Identifier: GPL-3.0-or-later
// The light of a studio. Trained on light from every side, the network lights a head from none,
// which looks painted.
#pragma once

#include "core/photo/palette.h"

namespace facesketch {

// A lamp above and to the left rounds the head and the shoulders, casts the shadows of the chin and
// the hair, and gleams on the skin.
void light_sitter(const Plate& plate, const Palette& palette, Negative& negative);

// A plain wall under that lamp, with the shadow of the `matte`, in which the eyes are `eyes` apart.
cv::Mat3b backdrop_behind(const cv::Mat1b& matte, double eyes);

}  // namespace facesketch
