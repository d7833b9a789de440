// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/registration.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/estimate/synthesiser.h"
#include "core/image/filters.h"
#include "core/training/fit_mapping.h"

namespace facesketch {
namespace {

constexpr int kMostGuides = 100;  // pairs that the estimates are made from
constexpr int kLeastSide = 32;    // of a frame that flow can be found in

// For each pixel of `estimate`, where the artist drew it.
cv::Mat2f places_in_sketch(const cv::Mat1b& estimate, const cv::Mat1b& sketch) {
  constexpr int kFlowPatch = 12;
  constexpr int kFlowStride = 4;
  constexpr float kSketchSigma = 0.8F;
  constexpr double kFlowSigma = 5;
  const cv::Ptr<cv::DISOpticalFlow> solver =
      cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM);
  solver->setPatchSize(kFlowPatch);
  solver->setPatchStride(kFlowStride);
  cv::Mat flow;
  solver->calc(estimate, blurred(sketch, kSketchSigma), flow);
  cv::Mat2f places = blurred(flow, kFlowSigma);
  for (int y = 0; y < places.rows; ++y) {
    for (int x = 0; x < places.cols; ++x) places(y, x) += cv::Vec2f(cv::Vec2i(x, y));
  }
  return places;
}

cv::Mat moved(const cv::Mat& picture, const cv::Mat2f& places, int interpolation) {
  cv::Mat result;
  cv::remap(picture, result, places, {}, interpolation, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace

void register_sketches(Model model, ExampleSets& sets, const Progress& progress) {
  if (std::min(model.frame.size.width, model.frame.size.height) < kLeastSide) return;
  const int count = static_cast<int>(sets.to_sketch.examples.size());
  const std::vector<int> guides = spread_over(count, kMostGuides);
  ExampleSet set{{}, sets.to_sketch.blank};
  for (const int i : guides) set.examples.push_back(sets.to_sketch.examples[i]);
  model.shareable = false;
  model.to_sketch = fit_mapping(set, model.preset(), model.parameters.patch);
  const Tuning quick{.overlap = model.parameters.patch / 2, .search = NeighbourSearch::kPosition};
  const Synthesiser synthesiser(std::move(model), Direction::kToSketch);

  parallel_for(count, progress, _("Registering the sketches"), [&](int i) {
    Example& forward = sets.to_sketch.examples[i];
    Example& backward = sets.to_photo.examples[i];
    const auto itself = static_cast<int>(std::ranges::find(guides, i) - guides.begin());
    const cv::Mat1f estimate =
        synthesiser.wash(forward.input) + synthesiser.residual(forward.input, quick, itself);
    const cv::Mat2f places = places_in_sketch(estimate, forward.output);
    forward.output = moved(forward.output, places, cv::INTER_CUBIC);
    backward.input = {moved(backward.input.tone, places, cv::INTER_CUBIC),
                      moved(backward.input.mask, places, cv::INTER_LINEAR)};
    forward.valid &= moved(forward.valid, places, cv::INTER_NEAREST);
    backward.valid = forward.valid;
  });
}

}  // namespace facesketch
