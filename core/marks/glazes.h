// SPDX-License-Identifier: GPL-3.0-or-later
// Watercolour: tone as a few transparent washes (after Bousseau et al., 2006).
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

// Densities, on a sheet that may be finer than the study's.
struct Glazes {
  cv::Mat1f first;  // the pale washes alone
  cv::Mat1f all;
};

// A brush mixes its colours broadly, and lets warm and cool run into each other.
cv::Mat3b mingled(const cv::Mat3b& pigments, const Study& study);

// `page` is the size at which they will be seen.
Glazes lay_glazes(const Study& study, const Emphasis& emphasis, const Hand& hand,
                  const cv::Mat1f& density, cv::Size page);

}  // namespace facesketch
