// SPDX-License-Identifier: GPL-3.0-or-later
// Training pairs as the two directions see them.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/synthesis/subject.h"
#include "core/training/pairs.h"

namespace facesketch {

// What goes in and what should come out, in the frame.
struct Example {
  Glimpse input;
  cv::Mat output;   // 8-bit: grey for a sketch; Y, Cr and Cb for a photo
  cv::Mat1b valid;  // zero on scan borders and beyond the edge of either picture
};

// Examples of one direction, in the order of the pairs.
struct Lesson {
  std::vector<Example> examples;
  cv::Scalar blank;  // the output where there is nobody
};

struct Lessons {
  Lesson to_sketch;
  Lesson to_photo;
};

// For `best`, sketches are put on white paper, and photos get one skin level and one background.
Lessons lessons_from(const TrainingSet& set, Method method, const Progress& progress);

// The indices of at most `most` of `count` items, evenly spread.
std::vector<int> spread_over(int count, int most);

}  // namespace facesketch
