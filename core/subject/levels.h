// SPDX-License-Identifier: GPL-3.0-or-later
// Taking each person's exposure and skin tone out of a photo, and putting the tone back as shading.
#pragma once

#include "core/face/eyes.h"
#include "core/subject/layout.h"

namespace facesketch {

// The level of the cheeks in a levelled photo, from 0 to 1.
inline constexpr float kLevelledCheeks = 0.72F;

// How one person came out in the photo.
struct Levels {
  float black = 0;  // the grey levels that stand for black and for white
  float white = 255;
  float cheeks = 255 * kLevelledCheeks;  // between those, from 0 to 255
  float wear = 0;                        // 1 for a faded print, whose grain is no detail
};

// Of each head; without any, of the picture. `overview` is the picture at a small size.
std::vector<Levels> measure_levels(const cv::Mat3b& picture, const cv::Mat3b& overview,
                                   const std::vector<Eyes>& heads);

// At each pixel, the value of the person who is likeliest to be there.
cv::Mat1f by_nearest_head(const std::vector<float>& values, const std::vector<Eyes>& heads,
                          cv::Size sheet);

// Those of a sheet's pixels, on a small grid.
struct LevelFields {
  cv::Mat1f black;
  cv::Mat1f white;
  cv::Mat1f cheeks;
  cv::Mat1f wear;
};

// `heads` are on the sheet.
LevelFields fields_of(const std::vector<Levels>& levels, const std::vector<Eyes>& heads,
                      cv::Size sheet);

// The photo stretched from black to white, and through tone curves that take the cheeks to
// kLevelledCheeks.
cv::Mat1b levelled(const cv::Mat1b& grey, const LevelFields& fields);

// Through the curve that takes one level of the cheeks to another. Both are from 0 to 1.
cv::Mat1b relit(const cv::Mat1b& grey, float from, float to);

// What a drawing of the levelled `tone` is multiplied by to show the `cheeks` as they were.
cv::Mat1f skin_shading(const cv::Mat1b& tone, const cv::Mat1b& cheeks);

}  // namespace facesketch
