// SPDX-License-Identifier: GPL-3.0-or-later
// Taking a recipe's corrections to its picture as that is now: flipped, turned, scaled or cropped.
#pragma once

#include "core/convert/recipe.h"

namespace facesketch {

// For each pair of neighbours on a coarse grid, only which is lighter. That tells how a picture
// lies, and does not show it.
std::string fingerprint_of(const cv::Mat3b& picture);

// The eight flips and quarter turns that lay a picture of one size exactly over one of another.
std::vector<cv::Matx23d> ways_to_lay(cv::Size from, cv::Size to);

struct Followed {
  ConvertOptions options;
  std::string note{};  // what the user should be told; mostly nothing
};

// `chosen`, with each kind of correction that it lacks taken from the recipe. The `hints` are
// moves to try, from the pixels of the recipe's picture to those of this one.
Followed with_corrections(ConvertOptions chosen, const Recipe& recipe, const cv::Mat3b& picture,
                          const std::vector<cv::Matx23d>& hints = {});

// Without what belongs to one picture's people and places.
ConvertOptions without_corrections(ConvertOptions options);

}  // namespace facesketch
