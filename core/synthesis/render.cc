// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/render.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/synthesis/block.h"
#include "core/synthesis/filters.h"
#include "core/synthesis/pencil.h"

namespace facesketch {
namespace {

constexpr int kBlockSide = 128;

// The grey level after each layer has been added. Strokes may be missing.
struct Totals {
  cv::Mat1b initial;
  cv::Mat1b detailed;
  cv::Mat1b stroked;
};

bool is_flat(const cv::Mat1b& values, int level) { return cv::countNonZero(values != level) == 0; }

class Renderer {
 public:
  Renderer(const Estimate& estimate, const Linework& lines, const StrokeStyle& style, double unit,
           const ConvertOptions& options)
      : estimate_(estimate),
        lines_(lines),
        options_(options),
        pencil_(style, unit, options.line_weight) {
    for (int i = 0; i < 256; ++i) {
      darken_(i) = cv::saturate_cast<uint8_t>(255 * std::pow(i / 255.0, options.darkness));
    }
  }

  [[nodiscard]] Totals sketch(const Block& block) const {
    const bool strokes = !lines_.thin.empty() && options_.strokes > 0;
    if (is_flat(block.under(estimate_.initial[0]), 255) &&
        is_flat(block.under(estimate_.detail), kNeutral) &&
        (!strokes ||
         (is_flat(block.under(lines_.mask), 0) && is_flat(block.under(lines_.thin), 0) &&
          is_flat(block.under(lines_.broad), 0) &&
          is_flat(block.under(lines_.fine_tone), kNeutral)))) {
      const cv::Mat1b paper(block.rect.size(), 255);
      return {paper, paper, paper};
    }
    const cv::Mat1f initial = block.smooth(estimate_.initial[0]);
    const cv::Mat1f detailed =
        cv::min(initial + options_.detail * (block.smooth(estimate_.detail) - kNeutral), 255);
    cv::Mat1f stroked = detailed.clone();
    if (strokes) stroked += options_.strokes * (pencil_.draw(block, detailed, lines_) - detailed);
    return {darkened(initial), darkened(detailed), darkened(stroked)};
  }

  [[nodiscard]] Totals photo(const Block& block) const {
    const cv::Mat1f initial = block.smooth(estimate_.initial[0]);
    cv::Mat1f detail = block.smooth(estimate_.detail) - kNeutral;
    if (!lines_.fine_tone.empty()) {
      // The drawing's own fine marks sharpen the photo: the eyes most, and elsewhere only a little,
      // since much of it is the pencil's texture.
      const cv::Mat1f share = 0.25F + block.smooth(lines_.care) * (0.45F / 255);
      detail += share.mul(block.smooth(lines_.fine_tone) - kNeutral);
    }
    return {initial, cv::Mat1f(initial + options_.detail * detail), {}};
  }

  [[nodiscard]] cv::Mat3b in_colour(const Block& block, const cv::Mat1b& luma) const {
    const std::array<cv::Mat, 3> planes{luma, cv::Mat1b(block.smooth(estimate_.initial[1])),
                                        cv::Mat1b(block.smooth(estimate_.initial[2]))};
    cv::Mat3b colour;
    cv::merge(planes.data(), planes.size(), colour);
    cv::cvtColor(colour, colour, cv::COLOR_YCrCb2RGB);
    return colour;
  }

 private:
  [[nodiscard]] cv::Mat1b darkened(const cv::Mat1f& levels) const {
    cv::Mat1b result = levels;
    if (options_.darkness != 1) cv::LUT(result, darken_, result);
    return result;
  }

  const Estimate& estimate_;
  const Linework& lines_;
  const ConvertOptions& options_;
  Pencil pencil_;
  cv::Mat1b darken_ = cv::Mat1b(1, 256);
};

// Writes the layer that takes `below` to `above`. What it cannot hold is folded into `below`.
void split_off(const cv::Mat1b& above, cv::Mat1b& below, cv::Mat layer) {
  cv::addWeighted(above, 1, below, -1, kNeutral, layer);
  cv::Mat1b rest;
  cv::addWeighted(above, 1, layer, -1, kNeutral, rest);
  below = rest;
}

// Limits the detail to what every channel has room for.
void fit_detail_to_colour(const cv::Mat3b& initial, cv::Mat1b detail) {
  for (int y = 0; y < detail.rows; ++y) {
    for (int x = 0; x < detail.cols; ++x) {
      const auto [least, most] = std::ranges::minmax(initial(y, x).val);
      detail(y, x) = std::clamp<int>(detail(y, x), kNeutral - least, kNeutral + 255 - most);
    }
  }
}

// Resizes the running totals rather than the layers, so that they stay in range.
Layers resized_layers(const Layers& layers, cv::Size size) {
  if (layers.detail.size() == size) return layers;
  Layers result{resized(layers.initial, size), resized(layers.detail, size), {}};
  if (layers.initial.channels() == 3) {
    fit_detail_to_colour(result.initial, result.detail);
    return result;
  }
  cv::Mat1b initial = result.initial;
  cv::Mat1b detailed = resized(flatten({layers.initial, layers.detail, {}}), size);
  if (!layers.strokes.empty()) {
    result.strokes.create(size);
    split_off(resized(flatten(layers), size), detailed, result.strokes);
  }
  split_off(detailed, initial, result.detail);
  result.initial = initial;
  return result;
}

}  // namespace

Layers render_layers(const Estimate& estimate, const Linework& lines, const StrokeStyle& style,
                     const Layout& layout, const ConvertOptions& options, const View& view,
                     const Progress& progress) {
  // A reduced view is drawn no smaller than the fine sheet, where every line still shows.
  const double scale =
      std::min(1.0, std::max(static_cast<double>(view.size.width) / view.region.width,
                             static_cast<double>(layout.fine.width) / layout.picture.width));
  const cv::Size whole = scaled(layout.picture, scale);
  const cv::Size size = scaled(view.region.size(), scale);
  const cv::Point origin(std::min(cvRound(view.region.x * scale), whole.width - size.width),
                         std::min(cvRound(view.region.y * scale), whole.height - size.height));

  const bool sketch = estimate.initial.size() == 1;
  const bool colour = !sketch && options.colour;
  Layers layers{cv::Mat(size, colour ? CV_8UC3 : CV_8UC1), cv::Mat1b(size), {}};
  if (sketch) layers.strokes.create(size);
  const Renderer renderer(estimate, lines, style, layout.unit_on(whole), options);
  const int across = (size.width + kBlockSide - 1) / kBlockSide;
  const int down = (size.height + kBlockSide - 1) / kBlockSide;
  parallel_for(across * down, progress, _("Drawing"), [&](int i) {
    const cv::Rect part =
        cv::Rect(i % across * kBlockSide, i / across * kBlockSide, kBlockSide, kBlockSide) &
        cv::Rect({}, size);
    const Block block{whole, part + origin};
    Totals totals = sketch ? renderer.sketch(block) : renderer.photo(block);
    if (sketch) split_off(totals.stroked, totals.detailed, layers.strokes(part));
    split_off(totals.detailed, totals.initial, layers.detail(part));
    if (colour) {
      renderer.in_colour(block, totals.initial).copyTo(layers.initial(part));
      fit_detail_to_colour(layers.initial(part), layers.detail(part));
    } else {
      totals.initial.copyTo(layers.initial(part));
    }
  });
  return resized_layers(layers, view.size);
}

}  // namespace facesketch
