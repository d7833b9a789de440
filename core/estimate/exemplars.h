// SPDX-License-Identifier: GPL-3.0-or-later
// The pictures that patches are taken from, and comparing a patch with theirs.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/model/model.h"
#include "core/numeric/kernels.h"

namespace facesketch {

struct Exemplar {
  cv::Mat features;  // with room after its last row for the kernels to read
  cv::Mat residuals;
  int pair;  // its place in the model; a mirror image shares it
};

std::vector<Exemplar> exemplars_of(const Mapping& mapping, cv::Size frame, bool with_mirrors);

struct Neighbour {
  int exemplar;
  cv::Point corner;
  int distance;  // squared
};

// A patch whose neighbours are wanted.
class PatchQuery {
 public:
  PatchQuery(const cv::Mat& features, cv::Point corner, int side);
  PatchQuery(const PatchQuery&) = delete;
  PatchQuery& operator=(const PatchQuery&) = delete;

  [[nodiscard]] cv::Point corner() const { return corner_; }
  [[nodiscard]] const WidePatch& patch() const { return patch_; }

  // Wang et al., equation 2, squared.
  [[nodiscard]] int distance(const Exemplar& exemplar, cv::Point corner) const {
    const cv::Mat& features = exemplar.features;
    return patch_distance(patch_, features.ptr(corner.y, corner.x), features.step);
  }

 private:
  cv::Point corner_;
  std::vector<int16_t> storage_;
  WidePatch patch_;
};

// Cuts `candidates` down to the `count` nearest, nearest first. Ties keep a fixed order.
void keep_nearest(std::vector<Neighbour>& candidates, int count);

}  // namespace facesketch
