// SPDX-License-Identifier: GPL-3.0-or-later
// What the matcher "best" knows of many generated faces. It is installed with the program and
// serves every model.
#pragma once

#include <filesystem>
#include <vector>

#include "core/face/cues.h"

namespace facesketch {

struct Averages {
  std::vector<cv::Point2f> shape;  // the usual landmarks
  std::array<CueWhitening, kCues> cues{};
};

// Read once. Throws if the file is missing or damaged.
const Averages& averages();

void write_averages(const std::filesystem::path& path, const Averages& all);

}  // namespace facesketch
