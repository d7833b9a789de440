// SPDX-License-Identifier: GPL-3.0-or-later
// What patches of a specimen and of a new drawing are compared by.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "core/specimen/palette.h"

namespace facesketch {

// Each is scaled by how much it counts.
enum Guide {
  kToneGuide,
  kMarksGuide,
  kFigureGuide,
  kSkinGuide,
  kHairGuide,
  kFlowAcross,
  kFlowAslant,
  kTurnedGuide,
  kGuides
};

using GuidePixel = cv::Vec<uint8_t, kGuides>;
using Guides = cv::Mat_<GuidePixel>;

inline constexpr int kPatch = 8;
inline constexpr int kLevels = 3;  // each half the size of the one before
inline constexpr int kNoFlow = 128;

// All of one size.
struct GuideSheets {
  cv::Mat1f grey;
  cv::Mat1b figure;
  cv::Mat1b skin;
  cv::Mat1b hair;
  cv::Mat2f flow;  // see orientation.h
};

// The finest level first.
std::array<Guides, kLevels> guides_of(const GuideSheets& sheets, const Palette& palette);

// The squared distance of two patches. It gives up, with some larger value, beyond `most`.
int distance(const Guides& first, cv::Point first_corner, const Guides& second,
             cv::Point second_corner, int most);

}  // namespace facesketch
