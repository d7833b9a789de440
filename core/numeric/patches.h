// SPDX-License-Identifier: GPL-3.0-or-later
// Splitting a picture into overlapping square patches, and fusing patches into a picture.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace facesketch {

struct PatchGrid {
  cv::Size size;
  int side;
  int stride;
  bool tapered;  // overlaps are weighted by a Hann window, rather than averaged evenly
};

// Where patches start along a side: every `stride` pixels, and flush with the far edge.
std::vector<int> patch_starts(int length, int side, int stride);

// Writes the patch whose top left corner is given, row by row, into values that start as zeros.
using PatchMaker = std::function<void(cv::Point corner, std::span<float> values)>;

// The float picture made of every patch of the grid. `make` is called from several threads.
cv::Mat fuse_patches(const PatchGrid& grid, int channels, const PatchMaker& make);

// Copies the patch of a float picture at `corner`, row by row.
void copy_patch(const cv::Mat& picture, cv::Point corner, int side, std::span<float> values);

void remove_mean(std::span<float> values);

}  // namespace facesketch
