// SPDX-License-Identifier: GPL-3.0-or-later
// Averages of many generated faces, which are installed with the program and serve every model.
#pragma once

#include <filesystem>
#include <vector>

#include "core/face/cues.h"
#include "core/face/faces.h"

namespace facesketch {

// There is an average for each sex, for young and old, and for light and dark skin.
inline constexpr int kAverageFaces = 8;
constexpr int average_number(bool male, bool old, bool dark) {
  return (male ? 4 : 0) + (old ? 2 : 0) + (dark ? 1 : 0);
}

inline const cv::Size kAverageSize(320, 380);
inline const Eyes kAverageEyes{{104, 160}, {216, 160}};

// A byte of an average is kAverageCheek plus kAverageScale times the logarithm of the colour's
// ratio to that of the cheeks.
inline constexpr double kAverageCheek = 170;
inline constexpr double kAverageScale = 60;

struct Averages {
  std::vector<cv::Point2f> shape;  // the landmarks that all share
  cv::Mat3b faces;                 // stacked top to bottom
  std::array<CueWhitening, kCues> cues{};
};

// Read once. Throws if the file is missing or damaged.
const Averages& averages();

void write_averages(const std::filesystem::path& path, const Averages& all);

}  // namespace facesketch
