// SPDX-License-Identifier: GPL-3.0-or-later
// The visible line that labels a synthetic photo.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace facesketch {

// A band for the foot of a picture of this size: grey, with alpha. A case gets a second line.
cv::Mat2b caption_band(cv::Size picture, const std::string& case_name);

}  // namespace facesketch
