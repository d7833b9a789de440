// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/estimate/correction.h"
#include "core/estimate/synthesiser.h"
#include "core/image/filters.h"
#include "core/numeric/small_network.h"
#include "core/training/fit_correction.h"
#include "core/training/fit_mapping.h"
#include "core/training/sketch_loss.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

cv::Mat1f noise_planes(cv::Size size, double least, double most, cv::RNG& random) {
  cv::Mat1f values(size);
  random.fill(values, cv::RNG::UNIFORM, least, most);
  return values;
}

TEST(SmallNetwork, ItsGradientIsThatOfFiniteDifferences) {
  cv::RNG random(1);
  const cv::Size size(21, 18);
  std::vector<cv::Mat1f> inputs(SmallNetwork::kInputs);
  for (cv::Mat1f& plane : inputs) plane = noise_planes(size, -1, 1, random);
  const cv::Size all(SmallNetwork::weight_count(), 1);
  const cv::Mat1f weights =
      SmallNetwork::initial_weights(random) + noise_planes(all, -0.05, 0.05, random);
  const cv::Mat1f by_result = noise_planes(size, 0, 1, random);
  SmallNetwork learning(size, true);
  SmallNetwork plain(size, false);
  EXPECT_EQ(mean_difference(learning.run(weights, inputs), plain.run(weights, inputs)), 0);
  const cv::Mat1f gradient = learning.gradient(weights, by_result);
  // Each part of the weights in turn, so that no layer hides behind another.
  for (int first = 0; first < all.width; first += 150) {
    const cv::Range part(first, std::min(all.width, first + 150));
    cv::Mat1f step = cv::Mat1f::zeros(all);
    step.colRange(part) =
        gradient.colRange(part) + noise_planes({part.size(), 1}, -1, 1, random) *
                                      cv::norm(gradient.colRange(part), cv::NORM_INF) / 4;
    step *= 2e-3 / cv::norm(step);
    const double rise =
        by_result.dot(plain.run(weights + step, inputs) - plain.run(weights - step, inputs)) / 2;
    EXPECT_NEAR(rise / gradient.dot(step), 1, 0.05) << first;
  }
}

TEST(SketchLoss, ItsGradientIsThatOfFiniteDifferences) {
  cv::RNG random(2);
  const cv::Size size(24, 20);
  for (int round = 0; round < 10; ++round) {
    const cv::Mat1f sketch = blurred(noise_planes(size, 0, 1, random), 1);
    const cv::Mat1f estimate = blurred(noise_planes(size, 0, 1, random), 1);
    const cv::Mat1f weights = noise_planes(size, 0, 1, random);
    const Loss loss = sketch_loss(estimate, sketch, weights);
    const cv::Mat1f step =
        noise_planes(size, -3e-4, 3e-4, random) + loss.gradient * (1e-3 / cv::norm(loss.gradient));
    const double rise = sketch_loss(estimate + step, sketch, weights).value -
                        sketch_loss(estimate - step, sketch, weights).value;
    EXPECT_NEAR(rise / 2 / loss.gradient.dot(step), 1, 0.02);
    EXPECT_LT(sketch_loss(sketch, sketch, weights).value, 0.02 * loss.value);
  }
}

// An artist who draws everything two pixels higher, which no tone curve can learn.
TEST(Correction, LearnsWhatTheEstimateGetsWrongOnAnyNumberOfThreads) {
  cv::RNG random(3);
  Model model;
  model.parameters = parameters_for(Method::kBest, {});
  model.frame = {{32, 32}, {{10, 14}, {22, 14}}};
  const cv::Mat1b all(model.frame.size, 255);
  const auto example = [&] {
    const cv::Mat1b wide = cv::Mat1f(blurred(noise_planes({32, 34}, -400, 700, random), 1.5));
    return Example{{wide.rowRange(0, 32).clone(), all}, wide.rowRange(2, 34).clone(), all};
  };
  const ExampleSet set{{example(), example(), example()}, 255};
  model.to_sketch = fit_mapping(set, model.preset(), model.parameters.patch);
  set_threads(1);
  const cv::Mat1f weights = fit_correction(set, model, {});
  set_threads(0);
  EXPECT_EQ(mean_difference(weights, fit_correction(set, model, {})), 0);

  const Synthesiser synthesiser(model, Direction::kToSketch);
  const Example unseen = example();
  const cv::Mat1f estimate =
      synthesiser.wash(unseen.input) + synthesiser.residual(unseen.input, {});
  const cv::Mat1f corrected = estimate + correction(weights, estimate, unseen.input, model.frame);
  EXPECT_LT(mean_difference(corrected, cv::Mat1f(unseen.output)),
            0.8 * mean_difference(estimate, cv::Mat1f(unseen.output)));
}

}  // namespace
}  // namespace facesketch
