// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/sketch.h"

#include <cmath>
#include <opencv2/core.hpp>

#include "core/marks/pencil.h"

namespace facesketch {

namespace {

bool is_flat(const cv::Mat1b& values, int level) { return cv::countNonZero(values != level) == 0; }

bool has_no_marks(const Block& block, const Linework& lines) {
  return is_flat(block.under(lines.mask), 0) && is_flat(block.under(lines.thin), 0) &&
         is_flat(block.under(lines.broad), 0) && is_flat(block.under(lines.fine_tone), kNeutral);
}

}  // namespace

Renderer sketch_renderer(const Estimate& estimate, const std::optional<Linework>& lines,
                         const StrokeStyle& style, const Layout& layout, double detail,
                         const SketchOptions& options) {
  cv::Mat1b darken(1, 256);
  for (int i = 0; i < 256; ++i) {
    darken(i) = cv::saturate_cast<uint8_t>(255 * std::pow(i / 255.0, options.darkness));
  }
  const bool strokes = lines && options.strokes > 0;
  return [=](cv::Size whole) -> BlockRenderer {
    return [=, pencil =
                   Pencil(style, layout.unit_on(whole), options.line_weight)](const Block& block) {
      const cv::Mat1b paper(block.rect.size(), 255);
      Layers sums = {{kInitialLayer, paper}, {kDetailLayer, paper}, {kStrokesLayer, paper}};
      if (is_flat(block.under(estimate.initial[0]), 255) &&
          is_flat(block.under(estimate.detail), kNeutral) &&
          (!strokes || has_no_marks(block, *lines))) {
        return as_steps(sums);
      }
      const cv::Mat1f initial = block.smooth(estimate.initial[0]);
      const cv::Mat1f detailed =
          cv::min(initial + detail * (block.smooth(estimate.detail) - kNeutral), 255);
      cv::Mat1f stroked = detailed.clone();
      if (strokes) stroked += options.strokes * (pencil.draw(block, detailed, *lines) - detailed);
      const std::array<cv::Mat1b, 3> levels{initial, detailed, stroked};
      for (size_t i = 0; i < levels.size(); ++i) {
        sums[i].pixels = levels[i];
        if (options.darkness != 1) cv::LUT(levels[i], darken, sums[i].pixels);
      }
      return as_steps(sums);
    };
  };
}

}  // namespace facesketch
