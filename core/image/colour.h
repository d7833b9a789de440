// SPDX-License-Identifier: GPL-3.0-or-later
// Bringing pixels into the form that the core takes: opaque sRGB.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string_view>

namespace facesketch {

// Converts 8-bit RGB or RGBA in place from an RGB, grey or CMYK ICC profile. Other profiles, and
// damaged ones, are ignored, as picture viewers ignore them.
void convert_to_srgb(cv::Mat pixels, std::string_view icc_profile);

// RGBA, not premultiplied, laid over white paper.
cv::Mat3b over_white(const cv::Mat4b& picture);

}  // namespace facesketch
