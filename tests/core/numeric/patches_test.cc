// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/patches.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

namespace facesketch {
namespace {

TEST(Patches, EndFlushWithTheFarEdge) {
  EXPECT_EQ(patch_starts(20, 8, 5), (std::vector{0, 5, 10, 12}));
  EXPECT_EQ(patch_starts(18, 8, 5), (std::vector{0, 5, 10}));
  EXPECT_EQ(patch_starts(8, 8, 5), (std::vector{0}));
}

TEST(Patches, SplittingAndFusingIsTheIdentity) {
  cv::RNG random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const int side = random.uniform(4, 20);
    const cv::Size size{side + random.uniform(0, 50), side + random.uniform(0, 50)};
    const PatchGrid grid{size, side, random.uniform(1, side + 1), trial % 2 == 0};
    cv::Mat picture(size, CV_32FC(trial % 3 == 0 ? 3 : 1));
    random.fill(picture, cv::RNG::UNIFORM, 0, 255);
    const cv::Mat fused = fuse_patches(
        grid, picture.channels(),
        [&](cv::Point corner, auto values) { copy_patch(picture, corner, side, values); });
    EXPECT_LT(cv::norm(fused, picture, cv::NORM_INF), 0.01) << "trial " << trial;
  }
}

TEST(Patches, OverlapsAreAveraged) {
  const cv::Mat1f fused = fuse_patches({{6, 4}, 4, 2, false}, 1, [](cv::Point corner, auto values) {
    for (float& value : values) value = corner.x == 0 ? 10 : 30;
  });
  const cv::Mat1f expected = (cv::Mat1f(1, 6) << 10, 10, 20, 20, 30, 30);
  EXPECT_LT(cv::norm(fused.row(1), expected, cv::NORM_INF), 1e-4);
}

}  // namespace
}  // namespace facesketch
