// SPDX-License-Identifier: GPL-3.0-or-later
// Taking exposure and skin tone out of a photo for matching, and putting the tone back as shading.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/subject/layout.h"

namespace facesketch {

// The level of the cheeks in a levelled photo, from 0 to 1.
inline constexpr float kLevelledCheeks = 0.72F;

// A mask of the cheeks; empty, which counts everything, if they lie outside the sheet.
// `below` is in eye distances from the eyes.
cv::Mat1b cheeks_of(cv::Size sheet, const std::vector<Eyes>& faces, float below = 0.52F);

// The middle grey level of a face's cheeks.
int cheek_level(const cv::Mat1b& grey, const Eyes& eyes);

// The photo stretched so that its darkest parts are black and its lightest white.
cv::Mat1b exposed(const cv::Mat1b& grey, const Layout& layout);

// At each pixel of the coarse sheet, the cheek level of the nearest faces.
cv::Mat1b skin_levels(const cv::Mat1b& exposed, const Layout& layout);

// The photo through tone curves that keep black and white, and take `skin` to the level `cheeks`.
cv::Mat1b levelled(const cv::Mat1b& grey, const cv::Mat1b& skin, float cheeks = kLevelledCheeks);

// The picture less whatever is no stronger than the texture of its cheeks: pores and camera noise,
// which would be drawn as specks, or a drawing's hatching.
cv::Mat1b without_pores(const cv::Mat1b& tone, const Layout& layout);

// What a drawing of the levelled `tone` is multiplied by to show the skin as it was.
cv::Mat1f skin_shading(const cv::Mat1b& tone, const cv::Mat1b& skin);

}  // namespace facesketch
