// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/examples.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/estimate/features.h"
#include "core/image/filters.h"
#include "core/subject/borders.h"
#include "core/subject/levels.h"
#include "core/subject/paper.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The typical output behind the people, or a light grey if their backgrounds have little in common.
// The papers' methods have no mask, and go by the top corners.
cv::Scalar typical_background(const ExampleSet& set, const ExampleSet& to_sketch) {
  constexpr double kCorner = 0.125;      // of each side
  constexpr double kMostDeviation = 20;  // in levels
  const cv::Scalar light_grey(212, 128, 128);
  cv::Scalar background;
  for (int c = 0; c < set.examples[0].output.channels(); ++c) {
    std::vector<double> levels;
    for (size_t i = 0; i < set.examples.size(); ++i) {
      const Example& example = set.examples[i];
      cv::Mat1b behind = (to_sketch.examples[i].input.mask == 0) & example.valid;
      if (cv::countNonZero(behind) == 0) {
        const cv::Size corner = scaled(behind.size(), kCorner);
        behind(cv::Rect({}, corner)) = 255;
        behind(cv::Rect({behind.cols - corner.width, 0}, corner)) = 255;
      }
      levels.push_back(percentile(channel_of(example.output, c), 0.5, behind));
    }
    background[c] = median(levels);
    for (double& level : levels) level = std::abs(level - background[c]);
    if (median(levels) > kMostDeviation) return light_grey;
  }
  return background;
}

// Gives every photo the typical skin level and background. A drawing tells neither.
void standardise_photos(ExampleSets& sets, const Frame& frame) {
  std::vector<Example>& examples = sets.to_photo.examples;
  std::vector<double> cheeks;
  for (const Example& example : examples)
    cheeks.push_back(cheek_level(channel_of(example.output, 0), frame.eyes));
  // However moody the photos, a face that is to be recognised should be well exposed.
  constexpr double kDarkestCheek = 0.66;
  constexpr double kLightestCheek = 0.94;
  const auto typical =
      static_cast<float>(std::clamp(median(cheeks) / 255, kDarkestCheek, kLightestCheek));
  parallel_for(static_cast<int>(examples.size()), [&](int i) {
    std::vector<cv::Mat1b> planes;
    cv::split(examples[i].output, planes);
    planes[0] = relit(planes[0], static_cast<float>(cheeks[i] / 255), typical);
    const cv::Mat1b& mask = sets.to_sketch.examples[i].input.mask;
    for (int c = 0; c < 3; ++c) {
      cv::addWeighted(planes[c].mul(mask, 1.0 / 255), 1, ~mask, sets.to_photo.blank[c] / 255, 0,
                      planes[c]);
    }
    cv::merge(planes, examples[i].output);
  });
}

}  // namespace

cv::Mat1b near_person(const Example& example) {
  constexpr double kSigma = 3;
  return (blurred(example.input.mask, kSigma) > 0) & example.valid;
}

ExampleSets examples_from(const TrainingSet& set, const Preset& preset, const Progress& progress) {
  const Layout layout = aligned_layout(set.frame.size, set.frame);
  ExampleSets sets;
  sets.to_sketch.examples.resize(set.pairs.size());
  sets.to_photo.examples.resize(set.pairs.size());
  parallel_for(static_cast<int>(set.pairs.size()), progress, _("Preparing the pairs"), [&](int i) {
    const FramedPair& pair = set.pairs[i];
    const auto masked = [&](const cv::Mat3b& picture, Direction direction) {
      return analyse_in_frame(picture, set.frame, scene_kind(preset, direction));
    };
    cv::Mat1b sketch = grey_of(pair.sketch);
    cv::Mat1b valid(sketch.size(), 255);
    if (preset.isolates_subject) {
      valid = (pair.inside != 0) & ~scan_borders(sketch) & ~scan_borders(grey_of(pair.photo));
      sketch = on_white_paper(sketch, layout.unit_on(sketch.size()));
    }
    cv::Mat photo;
    cv::cvtColor(pair.photo, photo, cv::COLOR_RGB2YCrCb);
    sets.to_sketch.examples[i] = {masked(pair.photo, Direction::kToSketch), sketch, valid};
    sets.to_photo.examples[i] = {masked(pair.sketch, Direction::kToPhoto), photo, valid};
  });
  sets.to_sketch.blank =
      preset.isolates_subject ? 255 : typical_background(sets.to_sketch, sets.to_sketch);
  sets.to_photo.blank = typical_background(sets.to_photo, sets.to_sketch);
  if (preset.isolates_subject) standardise_photos(sets, set.frame);
  return sets;
}

std::vector<int> spread_over(int count, int most) {
  std::vector<int> indices(std::min(count, most));
  for (int i = 0; i < std::ssize(indices); ++i) {
    indices[i] = static_cast<int>(int64_t{i} * count / std::ssize(indices));
  }
  return indices;
}

}  // namespace facesketch
