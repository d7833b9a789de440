// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_mapping.h"

#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/model/presets.h"
#include "core/synthesis/filters.h"
#include "core/synthesis/layers.h"
#include "core/synthesis/wash.h"
#include "core/training/fit_wash.h"

namespace facesketch {

Mapping fit_mapping(const Lesson& lesson, Method method, int patch) {
  const bool best = method == Method::kBest;
  const int count = static_cast<int>(lesson.examples.size());
  const cv::Size frame = lesson.examples[0].output.size();
  const int side = detail_side(method, patch);
  Mapping mapping;
  mapping.blank = lesson.blank;
  mapping.centres = cv::Mat1f::zeros(1, side * side);
  mapping.features.create(count * frame.height, frame.width, CV_8UC(best ? 2 : 1));
  mapping.residuals.create(mapping.features.size(), lesson.examples[0].output.type());
  if (best) {
    mapping.wash = fit_wash(lesson);
    // With few faces to choose from, much of a residual is that sitter's own likeness.
    mapping.residual_gain = static_cast<float>(count) / static_cast<float>(count + 2);
  }
  parallel_for(count, [&](int i) {
    const Example& example = lesson.examples[i];
    const cv::Range rows(i * frame.height, (i + 1) * frame.height);
    match_features(example.input, method).copyTo(mapping.features.rowRange(rows));
    cv::Mat residual = mapping.residuals.rowRange(rows);
    if (!best) {
      example.output.copyTo(residual);
      return;
    }
    cv::addWeighted(example.output, 1, wash_of(mapping, example.input), -1, kNeutral, residual,
                    CV_8U);
    // Borders, captions and signatures are no part of the style.
    residual.setTo(cv::Scalar::all(kNeutral),
                   ~example.valid | (blurred(example.input.mask, 3) == 0));
  });
  return mapping;
}

}  // namespace facesketch
