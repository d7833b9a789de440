// SPDX-License-Identifier: GPL-3.0-or-later
// Taking the paper out of a picture of a drawing.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/subject/layout.h"

namespace facesketch {

// The level of the bare paper, on a reduced sheet. `unit` is in pixels of the drawing.
cv::Mat1b paper_levels(const cv::Mat1b& drawing, double unit);

// The drawing as if on evenly lit white paper, with no scan border.
cv::Mat1b on_white_paper(const cv::Mat1b& drawing, double unit);

// Adds to `mask` what the lines around the faces enclose, if it leaves many of them out. The
// segmentation network sees no person in bare outlines.
void include_outlines(const cv::Mat1b& drawing, const Layout& layout, cv::Mat1b& mask);

// Fills the holes that the networks leave in a head where its paper is bare.
void close_heads(const Layout& layout, cv::Mat1b& mask);

}  // namespace facesketch
