// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/collage.h"

#include <climits>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

constexpr int kStride = kPatch / 2;
constexpr int kBand = 8;  // rows of patches that one thread takes in turn

const std::array<cv::Point, 4> kFourWays = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};

// The patch that is chosen for each place of a grid over the sheet.
struct Choices {
  cv::Mat1b needed;
  std::vector<Patch> patches = std::vector<Patch>(needed.total());

  [[nodiscard]] size_t index(cv::Point place) const {
    return static_cast<size_t>(place.y) * needed.cols + place.x;
  }
};

Choices unchosen(const cv::Mat1b& figure, cv::Size sheet) {
  const cv::Size cells = sheet / kStride;
  cv::Mat1b near;
  cv::dilate(resized(figure, cells), near, cv::Mat1b::ones(4, 4), {1, 1});
  return {near(cv::Rect({}, cells - cv::Size(1, 1))) > 0};
}

// Each pixel is the mean of the patches over it, mostly of the one whose middle is nearest.
// `read` gives a pixel of the turned specimen.
template <int kChannels, int kZoom, typename Read>
cv::Mat voted(const Choices& choices, const cv::Vec<float, kChannels>& blank, double sharpness,
              const Read& read) {
  constexpr int kSide = kPatch * kZoom;
  constexpr int kHalf = kSide / 2;
  using Pixel = cv::Vec<float, kChannels>;
  std::array<float, kSide> window{};
  for (int i = 0; i < kSide; ++i)
    window[i] = static_cast<float>(std::pow(std::sin(CV_PI * (i + 0.5) / kSide), sharpness));
  const cv::Size grid = choices.needed.size();
  cv::Mat_<cv::Vec<uint8_t, kChannels>> result((grid + cv::Size(1, 1)) * kHalf);
  parallel_for(grid.height + 1, [&](int row) {
    for (int column = 0; column <= grid.width; ++column) {
      std::array<Pixel, size_t{kHalf} * kHalf> sums{};
      std::array<float, size_t{kHalf} * kHalf> weights{};
      for (const cv::Point back : {cv::Point(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const cv::Point place = cv::Point(column, row) - back;
        if (!place.inside({{}, grid}) || choices.needed(place) == 0) continue;
        const Patch& patch = choices.patches[choices.index(place)];
        for (int i = 0; i < kHalf * kHalf; ++i) {
          const cv::Point within = back * kHalf + cv::Point(i % kHalf, i / kHalf);
          const float weight = window[within.x] * window[within.y];
          sums[i] += weight * Pixel(read(patch.turn, patch.corner * kZoom + within));
          weights[i] += weight;
        }
      }
      for (int i = 0; i < kHalf * kHalf; ++i) {
        result(row * kHalf + i / kHalf, column * kHalf + i % kHalf) =
            weights[i] > 0 ? sums[i] / weights[i] : blank;
      }
    }
  });
  return result;
}

// Candidates are what the neighbours' patches continue to (Ashikhmin, 2001), and those that the
// tree has like the place. A patch costs more the more it is used, or flat tones would wash out.
class Round {
 public:
  Round(const PatchTree& tree, const Guides& wanted, const Choices& before, bool backwards)
      : tree_(tree),
        wanted_(wanted),
        quarters_(quarter_means(wanted)),
        before_(before),
        step_(backwards ? -1 : 1) {
    for (int turn = 0; turn < kTurns; ++turn)
      uses_[turn] = cv::Mat1i::zeros(tree.guides(turn).size() / kPatch + cv::Size(1, 1));
    for (size_t i = 0; i < before.patches.size(); ++i) {
      if (before.needed(static_cast<int>(i)) != 0)
        ++uses_[before.patches[i].turn](cell_of(before.patches[i]));
    }
  }

  [[nodiscard]] Choices run() const {
    Choices after = before_;
    const cv::Size grid = after.needed.size();
    parallel_for((grid.height + kBand - 1) / kBand, [&](int number) {
      const cv::Rect band = cv::Rect(0, number * kBand, grid.width, kBand) & cv::Rect({}, grid);
      for (int n = 0; n < band.area(); ++n) {
        const int i = step_ > 0 ? n : band.area() - 1 - n;
        const cv::Point place(i % band.width, band.y + i / band.width);
        if (after.needed(place) != 0)
          after.patches[after.index(place)] = best_for(place, band, after);
      }
    });
    return after;
  }

 private:
  static cv::Point cell_of(const Patch& patch) {
    return {patch.corner.x / kPatch, patch.corner.y / kPatch};
  }

  [[nodiscard]] Patch best_for(cv::Point place, const cv::Rect& band, const Choices& after) const {
    constexpr int kFreeUses = 5;  // a region that is copied whole makes four
    constexpr int kMostCostlyUses = 40;
    constexpr int kCostOfUse = 350;
    constexpr int kCostOfBreak = 6000;
    const cv::Point corner = place * kStride;
    const std::span<const Patch> alike = tree_.like(summary_at(quarters_, corner));
    Patch best = alike.front();
    int least = INT_MAX;
    const auto consider = [&](const Patch& patch, int extra) {
      if (!tree_.holds(patch) || (least < INT_MAX && patch == best)) return;
      extra += kCostOfUse *
               std::clamp(uses_[patch.turn](cell_of(patch)) - kFreeUses, 0, kMostCostlyUses);
      const int cost =
          extra + distance(wanted_, corner, tree_.guides(patch.turn), patch.corner, least - extra);
      if (cost < least) std::tie(least, best) = std::pair(cost, patch);
    };
    for (const cv::Point& way : kFourWays) {
      const cv::Point other = place + way;
      if (!other.inside({{}, after.needed.size()}) || after.needed(other) == 0) continue;
      const Patch& theirs = (other.inside(band) ? after : before_).patches[after.index(other)];
      consider({theirs.corner - way * kStride, theirs.turn}, 0);
    }
    consider(before_.patches[after.index(place)], kCostOfBreak);
    for (const Patch& patch : alike) consider(patch, kCostOfBreak);
    const Patch found = best;
    for (const cv::Point& way : kFourWays) consider({found.corner + way, found.turn}, kCostOfBreak);
    return best;
  }

  const PatchTree& tree_;
  const Guides& wanted_;
  Guides quarters_;
  const Choices& before_;
  int step_;
  std::array<cv::Mat1i, kTurns> uses_;
};

// The same patches on the next finer level.
void carry_over(const Choices& coarse, const PatchTree& tree, Choices& fine) {
  for (int y = 0; y < fine.needed.rows; ++y) {
    for (int x = 0; x < fine.needed.cols; ++x) {
      const cv::Point above(std::min(x / 2, coarse.needed.cols - 1),
                            std::min(y / 2, coarse.needed.rows - 1));
      const auto& [corner, turn] = coarse.patches[coarse.index(above)];
      const cv::Point moved = 2 * corner + (cv::Point(x, y) - 2 * above) * kStride;
      const cv::Size room = tree.guides(turn).size() - cv::Size(kPatch, kPatch);
      fine.patches[fine.index({x, y})] = {
          {std::min(moved.x, room.width), std::min(moved.y, room.height)}, turn};
    }
  }
}

}  // namespace

cv::Mat3b collage(const MarkLibrary& library, const GuideSheets& wanted, CollageUse use) {
  const auto rounds = use == CollageUse::kMarks ? std::array{3, 3, 4} : std::array{1, 2, 3};
  constexpr double kSharpness = 2;
  constexpr double kFinalSharpness = 5;
  std::array<Guides, kLevels> levels = guides_of(wanted, library.palette);
  Choices choices;
  for (int level = kLevels - 1; level >= 0; --level) {
    const PatchTree& tree = library.trees[level];
    Guides& guides = levels[level];
    const Choices coarse = std::exchange(choices, unchosen(wanted.figure, guides.size()));
    if (!coarse.patches.empty()) carry_over(coarse, tree, choices);
    for (int round = 0; round < rounds.at(level); ++round) {
      if (round > 0 || !coarse.patches.empty()) {
        const auto marks = [&](int turn, cv::Point at) {
          return tree.guides(turn)(at)[kMarksGuide];
        };
        cv::insertChannel(voted<1, 1>(choices, guides(0, 0)[kMarksGuide], kSharpness, marks),
                          guides, kMarksGuide);
      }
      choices = Round(tree, guides, choices, round % 2 == 1).run();
    }
  }
  const cv::Mat3b& picture = library.specimen.picture;
  return voted<3, Specimen::kZoom>(
      choices, library.specimen.paper, kFinalSharpness, [&](int turn, cv::Point at) {
        if (is_transposed(turn)) std::swap(at.x, at.y);
        return picture(at.y, is_mirrored(turn) ? picture.cols - 1 - at.x : at.x);
      });
}

}  // namespace facesketch
