// SPDX-License-Identifier: GPL-3.0-or-later
// The tones that a drawing is to have, on the sheet of its study.
#pragma once

#include "core/estimate/estimate.h"
#include "core/marks/emphasis.h"

namespace facesketch {

// Where the drawing trails off is left to each kind of mark.
struct Shading {
  cv::Mat1f density;    // see medium.h
  cv::Mat1f lights{};   // the density of white, if the medium is heightened
  cv::Mat3b colours{};  // of the pigment, on a smaller sheet, if the medium has local colour
};

// The paper that a density leaves bare, from 0 to 255.
cv::Mat1b bare_levels(const cv::Mat1f& density);

Shading shading_of(const Scene& scene, const Study& study, const Estimate& estimate,
                   const Emphasis& emphasis, const Hand& hand);

}  // namespace facesketch
