// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the photo and sketch pairs in folders, and bringing them into the face frame.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "core/base/progress.h"
#include "core/face/frame.h"
#include "core/image/folder.h"

namespace facesketch {

inline constexpr int kMaxPairs = 2000;

struct PairFiles {
  std::filesystem::path photo;
  std::filesystem::path sketch;
  std::optional<Eyes> photo_eyes;  // found automatically unless set
  std::optional<Eyes> sketch_eyes;
};

struct FoundPairs {
  std::vector<PairFiles> pairs;                 // in an order that depends only on the names
  std::vector<std::filesystem::path> drawings;  // if the folders hold nothing else
  std::vector<LeftOut> left_out;
};

// Each folder holds photos/ and sketches/, or both kinds side by side with "sketch" ending each
// sketch's name. A sketch has its photo's stem, perhaps with a suffix. Throws if a folder is
// missing.
FoundPairs find_pairs(const std::vector<std::filesystem::path>& folders);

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
