// SPDX-License-Identifier: GPL-3.0-or-later
// From how much of each pixel a medium covers to the pixels of a layer.
#pragma once

#include <opencv2/core.hpp>

#include "core/marks/painter.h"

namespace facesketch {

// One channel of paper with pigment rubbed in. `bare` runs from 0 to 255, and `heights` are the
// paper's tooth, of which `grain` shows.
cv::Mat1b rubbed_in(const cv::Mat1f& bare, const cv::Mat1f& heights, float grain, float paper,
                    const cv::Mat1f& pigment);

// Up to 1 the strength thins the marks; beyond, it lays them on again.
cv::Mat1b alpha_of(const cv::Mat1f& cover, const cv::Mat1f& heights, float strength);

// One channel of the paint's own colour.
cv::Mat1b colour_of(const Paint& paint, int channel);

// One channel of a picture of marks, roughened by the tooth in its middle tones.
cv::Mat1b roughened(const cv::Mat1f& levels, const cv::Mat1f& heights, float paper, float pigment);

}  // namespace facesketch
