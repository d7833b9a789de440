// SPDX-License-Identifier: GPL-3.0-or-later
// Learning how the search's cues differ between photos and drawings, from drawings of our own.
#pragma once

#include <filesystem>

#include "core/face/cues.h"

namespace facesketch {

cv::Mat1f mean_row(const cv::Mat1f& rows);

std::array<CueWhitening, kCues> fit_cues(const std::filesystem::path& photos,
                                         const std::vector<cv::Point2f>& usual_shape);

}  // namespace facesketch
