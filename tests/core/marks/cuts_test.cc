// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/cuts.h"

#include <opencv2/imgproc.hpp>

#include "tests/support/support.h"

namespace facesketch {
namespace {

constexpr int kEyes = 50;  // cells

// Whether a figure with round ends has a cut, if its sides are ruled for so many eye distances.
bool is_cut_with_straight(double eye_distances, bool upright) {
  const cv::Size grid(400, 400);
  Study study{.size = grid * 3, .shown = {{}, grid * 3}, .grid = grid};
  study.cloth = cv::Mat1f::zeros(grid);
  cv::Mat1b figure = cv::Mat1b::zeros(grid);
  const cv::Point half(0, cvRound(eye_distances * kEyes / 2));
  cv::line(figure, cv::Point(200, 200) - half, cv::Point(200, 200) + half, 255, 2 * kEyes);
  if (!upright) figure = figure.t();
  study.figure = shares_of(figure);
  return cv::countNonZero(find_cuts(study).rowRange(0, 200)) > 0;
}

TEST(Cuts, HairOrADressThatHangsStraightIsNoCut) {
  for (const double length : {1.0, 1.4, 1.8})
    EXPECT_FALSE(is_cut_with_straight(length, true)) << length;
}

TEST(Cuts, ALongRuledSideOrAFlatTopIsACut) {
  EXPECT_TRUE(is_cut_with_straight(3, true));
  EXPECT_TRUE(is_cut_with_straight(1.8, false));
}

}  // namespace
}  // namespace facesketch
