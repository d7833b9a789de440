// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/patch_tree.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace facesketch {
namespace {

constexpr size_t kLeaf = 24;
constexpr int kMostPatches = 100000;

cv::Mat turned(const cv::Mat& sheet, int turn) {
  cv::Mat result = sheet.clone();
  if (is_mirrored(turn)) cv::flip(result, result, 1);
  return is_transposed(turn) ? cv::Mat(result.t()) : result;
}

// On skin, hatching should keep the lean of the artist's hand.
Guides turned_guides(const Guides& guides, int turn) {
  constexpr int kSkinPerTurn = 6;  // how much more skin counts than a turn on it
  Guides result = turned(guides, turn);
  for (GuidePixel& pixel : std::span(result[0], result.total())) {
    if (is_mirrored(turn)) pixel[kFlowAslant] = 2 * kNoFlow - pixel[kFlowAslant];
    if (is_transposed(turn)) pixel[kFlowAcross] = 2 * kNoFlow - pixel[kFlowAcross];
    if (turn != 0) pixel[kTurnedGuide] = pixel[kSkinGuide] / kSkinPerTurn;
  }
  return result;
}

}  // namespace

Guides quarter_means(const Guides& guides) {
  Guides means;
  cv::blur(guides, means, {kPatch / 2, kPatch / 2}, {0, 0});
  return means;
}

Summary summary_at(const Guides& quarters, cv::Point corner) {
  Summary summary{};
  for (int i = 0; i < 4; ++i) {
    std::ranges::copy(quarters(corner + cv::Point(i % 2, i / 2) * (kPatch / 2)).val,
                      &summary[static_cast<size_t>(i) * kGuides]);
  }
  return summary;
}

PatchTree::PatchTree(const Guides& guides, const cv::Mat1b& usable) {
  const int stride =
      std::max(1, cvCeil(std::sqrt(1.0 * kTurns * cv::countNonZero(usable) / kMostPatches)));
  std::vector<Entry> entries;
  for (int turn = 0; turn < kTurns; ++turn) {
    guides_[turn] = turned_guides(guides, turn);
    cv::erode(turned(usable, turn), whole_[turn], cv::Mat1b::ones(kPatch, kPatch), {0, 0}, 1,
              cv::BORDER_CONSTANT, 0);
    const Guides quarters = quarter_means(guides_[turn]);
    for (int y = 0; y < quarters.rows; y += stride) {
      for (int x = y / stride % stride; x < quarters.cols; x += stride) {
        if (holds({{x, y}, turn}))
          entries.push_back({summary_at(quarters, {x, y}), {{x, y}, turn}});
      }
    }
  }
  if (entries.empty()) entries.emplace_back();
  forks_.resize(2 * entries.size() / kLeaf + 1);
  sort(entries, 0);
  patches_.resize(entries.size());
  std::ranges::transform(entries, patches_.begin(), &Entry::patch);
}

void PatchTree::sort(std::span<Entry> entries, size_t fork) {
  if (entries.size() <= kLeaf) return;
  std::array<int, sizeof(Summary)> sums{};
  std::array<int, sizeof(Summary)> spreads{};
  for (size_t i = 0; i < kLeaf; ++i) {
    const Summary& summary = entries[i * entries.size() / kLeaf].summary;
    for (size_t axis = 0; axis < sums.size(); ++axis) {
      sums[axis] += summary[axis];
      spreads[axis] += int{kLeaf} * summary[axis] * summary[axis];
    }
  }
  for (size_t axis = 0; axis < sums.size(); ++axis) spreads[axis] -= sums[axis] * sums[axis];
  const auto axis = static_cast<uint8_t>(std::ranges::max_element(spreads) - spreads.begin());
  const size_t half = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis](const Entry& entry) { return entry.summary[axis]; });
  forks_.at(fork) = {axis, entries[half].summary[axis]};
  sort(entries.first(half), 2 * fork + 1);
  sort(entries.subspan(half), 2 * fork + 2);
}

std::span<const Patch> PatchTree::like(const Summary& summary) const {
  std::span<const Patch> found = patches_;
  for (size_t fork = 0; found.size() > kLeaf;) {
    const bool right = summary[forks_[fork].axis] >= forks_[fork].least_right;
    found = right ? found.subspan(found.size() / 2) : found.first(found.size() / 2);
    fork = 2 * fork + (right ? 2 : 1);
  }
  return found;
}

}  // namespace facesketch
