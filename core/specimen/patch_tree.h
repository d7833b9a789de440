// SPDX-License-Identifier: GPL-3.0-or-later
// The patches of a specimen at one level, sorted so that those like a given one are quickly found.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/specimen/guides.h"

namespace facesketch {

// The specimen is used in four ways, so that its strokes can run in any direction.
inline constexpr int kTurns = 4;
constexpr bool is_mirrored(int turn) { return turn % 2 == 1; }  // which is done first
constexpr bool is_transposed(int turn) { return turn >= 2; }

struct Patch {
  cv::Point corner;
  int turn = 0;
  bool operator==(const Patch&) const = default;
};

// The mean of each guide in each quarter of a patch.
using Summary = std::array<uint8_t, size_t{4} * kGuides>;

// At each pixel, the mean over the quarter of a patch that starts there.
Guides quarter_means(const Guides& guides);
Summary summary_at(const Guides& quarters, cv::Point corner);

// A balanced k-d tree over the summaries.
class PatchTree {
 public:
  PatchTree(const Guides& guides, const cv::Mat1b& usable);

  [[nodiscard]] const Guides& guides(int turn) const { return guides_[turn]; }
  [[nodiscard]] bool holds(const Patch& patch) const {
    const cv::Mat1b& whole = whole_[patch.turn];
    return patch.corner.inside({{}, whole.size()}) && whole(patch.corner) != 0;
  }

  // Never none.
  [[nodiscard]] std::span<const Patch> like(const Summary& summary) const;

 private:
  struct Entry {
    Summary summary;
    Patch patch;
  };
  struct Fork {
    uint8_t axis;
    uint8_t least_right;
  };

  void sort(std::span<Entry> entries, size_t fork);

  std::array<Guides, kTurns> guides_;
  std::array<cv::Mat1b, kTurns> whole_;  // by its corner: all of the patch is usable
  std::vector<Patch> patches_;
  std::vector<Fork> forks_;  // the halves of fork i are 2i + 1 and 2i + 2
};

}  // namespace facesketch
