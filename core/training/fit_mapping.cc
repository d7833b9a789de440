// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_mapping.h"

#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/estimate/features.h"
#include "core/estimate/wash.h"
#include "core/image/layers.h"
#include "core/model/presets.h"
#include "core/training/fit_wash.h"

namespace facesketch {

Mapping fit_mapping(const ExampleSet& set, const Preset& preset, int patch) {
  const int count = static_cast<int>(set.examples.size());
  const cv::Size frame = set.examples[0].output.size();
  const int side = preset.detail_side(patch);
  Mapping mapping;
  mapping.blank = set.blank;
  mapping.centres = cv::Mat1f::zeros(1, side * side);
  mapping.features.create(count * frame.height, frame.width, CV_8UC(preset.feature_channels()));
  mapping.residuals.create(mapping.features.size(), set.examples[0].output.type());
  if (preset.wash) {
    mapping.wash = fit_wash(set);
    // With few faces to choose from, much of a residual is that sitter's own likeness.
    constexpr int kFacesForHalfTrust = 2;
    mapping.residual_gain =
        static_cast<float>(count) / static_cast<float>(count + kFacesForHalfTrust);
  }
  parallel_for(count, [&](int i) {
    const Example& example = set.examples[i];
    const cv::Range rows(i * frame.height, (i + 1) * frame.height);
    match_features(example.input, preset).copyTo(mapping.features.rowRange(rows));
    cv::Mat residual = mapping.residuals.rowRange(rows);
    if (!preset.wash) {
      example.output.copyTo(residual);
      return;
    }
    cv::addWeighted(example.output, 1, wash_of(mapping.wash, example.input), -1, kNeutral, residual,
                    CV_8U);
    residual.setTo(cv::Scalar::all(kNeutral), ~near_person(example));
  });
  return mapping;
}

}  // namespace facesketch
