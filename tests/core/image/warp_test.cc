// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/frame.h"

#include <opencv2/imgproc.hpp>

#include "tests/support/support.h"

namespace facesketch {
namespace {

cv::Mat1b noise(cv::Size size) {
  cv::Mat1b picture(size);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

TEST(Frame, TheTransformTakesEyesToEyes) {
  const Eyes from{{310, 42}, {120, 200}};
  const Eyes to = transformed(transform_between(from, Frame{}.eyes), from);
  EXPECT_LT(cv::norm(to.left - Frame{}.eyes.left) + cv::norm(to.right - Frame{}.eyes.right), 1e-3);
}

TEST(Warp, CopiesExactlyAtFullSize) {
  const cv::Mat1b picture = noise({90, 70});
  EXPECT_EQ(
      mean_difference(warp(picture, {1, 0, -30, 0, 1, -20}, {40, 30}), picture({30, 20, 40, 30})),
      0);
}

TEST(Warp, KeepsEveryPointInPlaceAtAnyScale) {
  cv::Mat1f ramp(900, 1200);
  for (int x = 0; x < ramp.cols; ++x) ramp.col(x) = static_cast<float>(x);
  for (const float apart : {13.F, 50.F, 77.F, 100.F, 230.F, 410.F}) {
    const Eyes eyes{{401, 450}, {401 + apart, 460}};
    const cv::Mat1f framed = warp(ramp, transform_between(eyes, Frame{}.eyes), Frame{}.size);
    EXPECT_NEAR(framed(125, 75), eyes.left.x, 0.25) << apart;
    EXPECT_NEAR(framed(125, 125), eyes.right.x, 0.25) << apart;
  }
}

TEST(Warp, AveragesWhatItIsTooSmallToShow) {
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(warp(noise({1000, 1000}), {0.09, 0, 0, 0, 0.09, 0}, {80, 80}), mean, deviation);
  EXPECT_LT(deviation[0], 10);  // 74 in the source
}

TEST(Warp, RepeatsTheEdgeOfAnySourceHoweverFarAway) {
  cv::RNG random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const cv::Mat1b flat(random.uniform(1, 40), random.uniform(1, 40), 77);
    const double scale = std::exp(random.uniform(-7.0, 4.0));
    const cv::Matx23d transform(scale, 0, random.gaussian(50), 0, scale, random.gaussian(50));
    EXPECT_EQ(mean_difference(warp(flat, transform, {9, 7}), cv::Mat1b(7, 9, 77)), 0) << trial;
  }
}

}  // namespace
}  // namespace facesketch
