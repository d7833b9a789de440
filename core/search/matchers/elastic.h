// SPDX-License-Identifier: GPL-3.0-or-later
// Comparing heads while each part of one may move on its own.
#pragma once

#include "core/search/matchers/matcher.h"

namespace facesketch {

inline constexpr int kRegionPitch = 2;  // in cells
inline constexpr float kRegionSigma = 2;

// How each of the cells along one axis is shared out among the overlapping regions (rows).
cv::Mat1f region_shares(int cells);

// `shifted` holds the probe's cells (kDirections rows of kCells) at several small shifts. A score
// is the cosine between probe and descriptor, with each region of the head at its best shift.
std::vector<float> elastic_scores(const std::vector<cv::Mat1f>& shifted, Shortlist shortlist);

}  // namespace facesketch
