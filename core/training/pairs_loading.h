// SPDX-License-Identifier: GPL-3.0-or-later
// Reading pairs and bringing them into the face frame.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/progress.h"
#include "core/face/frame.h"
#include "core/training/pairs.h"

namespace facesketch {

inline constexpr int kMaxPairs = 2000;

struct FramedPair {
  cv::Mat3b photo;
  cv::Mat3b sketch;
  cv::Mat1b inside;  // zero where the frame reaches past the edge of either picture
};

struct TrainingSet {
  Frame frame;
  std::vector<FramedPair> pairs;
  std::vector<std::filesystem::path> sketch_files;
  std::vector<LeftOut> left_out;  // unreadable, or with no face
};

// With `aligned`, the frame is the pictures' own crop, reduced if large, and its eyes are those of
// their mean photo. Otherwise it is the standard frame. Throws if no pair is usable.
TrainingSet load_pairs(const std::vector<PairFiles>& files, bool aligned, const Progress& progress);

}  // namespace facesketch
