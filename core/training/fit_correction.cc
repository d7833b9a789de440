// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_correction.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/estimate/correction.h"
#include "core/estimate/synthesiser.h"
#include "core/image/filters.h"
#include "core/numeric/small_network.h"
#include "core/training/sketch_loss.h"

namespace facesketch {
namespace {

constexpr int kMostCorrectionPairs = 200;
constexpr int kCrop = 72;
constexpr int kBatch = 4;

struct CorrectionPair {
  std::vector<cv::Mat1f> inputs;
  cv::Mat1f estimate;  // from 0 to 1, as is the sketch
  cv::Mat1f sketch;
  cv::Mat1f weights;
};

// The estimate is made without the pair's own patches, as that of a new sitter will be.
CorrectionPair correction_pair(const Example& example, int number, const Synthesiser& synthesiser) {
  constexpr int kWindow = 5;
  const MaskedTone& face = example.input;
  const cv::Mat1f estimate = synthesiser.wash(face) + synthesiser.residual(face, {}, number) +
                             synthesiser.detail(face, {});
  cv::Mat1b counted;
  cv::erode(example.valid, counted, disc_of(kWindow));
  return {correction_inputs(estimate, face, synthesiser.model().frame), estimate / 255,
          shares_of(example.output), shares_of(counted & near_person(example))};
}

// Half of the crops are mirrored.
cv::Mat1f gradient_on_a_crop(const CorrectionPair& pair, cv::Size size, const cv::Mat1f& weights,
                             SmallNetwork& network, cv::RNG random) {
  constexpr int kEdge = 4;  // where the crop's end shows
  const auto start = [&](int room, int length) {
    return std::clamp(random.uniform(-length / 4, room + length / 4 + 1), 0, room);
  };
  const cv::Size room = pair.sketch.size() - size;
  const cv::Rect crop(cv::Point{start(room.width, size.width), start(room.height, size.height)},
                      size);
  const bool mirrored = random(2) == 0;
  const auto cut = [&](const cv::Mat1f& whole) {
    cv::Mat1f part = whole(crop).clone();
    if (mirrored) cv::flip(part, part, 1);
    return part;
  };
  std::vector<cv::Mat1f> inputs(pair.inputs.size());
  std::ranges::transform(pair.inputs, inputs.begin(), cut);
  cv::Mat1f counted = cut(pair.weights);
  for (int i = 0; i < kEdge; ++i)
    cv::rectangle(counted, cv::Rect(i, i, size.width - 2 * i, size.height - 2 * i), 0);
  const cv::Mat1f corrected = cut(pair.estimate) + network.run(weights, inputs);
  return network.gradient(weights, sketch_loss(corrected, cut(pair.sketch), counted).gradient) /
         size.area();
}

// Kingma and Ba, 2015.
struct Adam {
  cv::Mat1f weights;
  cv::Mat1f mean = cv::Mat1f::zeros(weights.size());
  cv::Mat1f square = cv::Mat1f::zeros(weights.size());
  int steps = 0;

  void step(const cv::Mat1f& gradient, double rate) {
    constexpr double kMeanKept = 0.9;
    constexpr double kSquareKept = 0.99;
    ++steps;
    mean = kMeanKept * mean + (1 - kMeanKept) * gradient;
    square = kSquareKept * square + gradient.mul(gradient, 1 - kSquareKept);
    cv::Mat1f spread;
    cv::sqrt(square / (1 - std::pow(kSquareKept, steps)) + 1e-14, spread);
    weights -= rate / (1 - std::pow(kMeanKept, steps)) * mean / spread;
  }
};

}  // namespace

cv::Mat1f fit_correction(const ExampleSet& set, const Model& model, const Progress& progress) {
  constexpr int kStepsPerPair = 48;
  constexpr int kMostSteps = 4400;
  constexpr double kRate = 2e-3;
  constexpr double kWarmUp = 0.08;
  const char* stage = _("Learning the correction");
  const std::vector<int> chosen =
      spread_over(static_cast<int>(set.examples.size()), kMostCorrectionPairs);
  const int count = static_cast<int>(chosen.size());
  std::vector<CorrectionPair> pairs(count);
  const Synthesiser synthesiser(model, Direction::kToSketch);
  parallel_for(count, progress.part(0, 0.05), stage, [&](int i) {
    pairs[i] = correction_pair(set.examples[chosen[i]], chosen[i], synthesiser);
  });

  const cv::Size crop(std::min(kCrop, model.frame.size.width),
                      std::min(kCrop, model.frame.size.height));
  std::vector<SmallNetwork> networks;
  networks.reserve(kBatch);
  for (int i = 0; i < kBatch; ++i) networks.emplace_back(crop, true);
  cv::RNG random(1);
  Adam adam{SmallNetwork::initial_weights(random)};
  const int steps = std::min(kMostSteps, kStepsPerPair * count);
  for (int step = 0; step < steps; ++step) {
    const double done = (step + 0.5) / steps;
    progress.part(0.05, 1).report(done, stage);
    std::array<unsigned, kBatch> seeds{};
    for (unsigned& seed : seeds) seed = random();
    std::array<cv::Mat1f, kBatch> gradients;
    parallel_for(kBatch, [&](int i) {
      gradients[i] = gradient_on_a_crop(pairs[seeds[i] % count], crop, adam.weights, networks[i],
                                        cv::RNG(seeds[i]));
    });
    for (int i = 1; i < kBatch; ++i) gradients[0] += gradients[i];
    adam.step(gradients[0], kRate * std::min(done / kWarmUp, 1 - done));
  }
  return adam.weights;
}

}  // namespace facesketch
