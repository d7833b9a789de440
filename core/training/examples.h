// SPDX-License-Identifier: GPL-3.0-or-later
// Training pairs as the two directions see them.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/model/presets.h"
#include "core/subject/scene.h"
#include "core/training/pairs_loading.h"

namespace facesketch {

// What goes in and what should come out, in the frame.
struct Example {
  MaskedTone input;
  cv::Mat output;   // 8-bit: grey for a sketch; Y, Cr and Cb for a photo
  cv::Mat1b valid;  // zero on scan borders and beyond the edge of either picture
};

// 255 where the example is valid and on or near the person. Borders, captions and signatures are no
// part of a style.
cv::Mat1b near_person(const Example& example);

// Examples of one direction, in the order of the pairs.
struct ExampleSet {
  std::vector<Example> examples;
  cv::Scalar blank;  // the output where there is nobody
};

struct ExampleSets {
  ExampleSet to_sketch;
  ExampleSet to_photo;
};

// If the preset isolates the subject, sketches are put on white paper, and photos get one skin
// level and one background.
ExampleSets examples_from(const TrainingSet& set, const Preset& preset, const Progress& progress);

// The indices of at most `most` of `count` items, evenly spread.
std::vector<int> spread_over(int count, int most);

}  // namespace facesketch
