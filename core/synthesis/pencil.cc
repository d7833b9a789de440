// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/pencil.h"

#include <algorithm>
#include <cmath>

#include "core/synthesis/filters.h"
#include "core/synthesis/layers.h"
#include "core/synthesis/textures.h"

namespace facesketch {
namespace {

float hatching_along(cv::Point2f direction, cv::Point2f at, const Texture& texture) {
  return texture.at(direction.dot(at), static_cast<float>(direction.cross(at)));
}

int level_of(float value) { return std::clamp(static_cast<int>(value), 0, 255); }

}  // namespace

Pencil::Pencil(const StrokeStyle& style, double unit, double line_weight)
    : broad_share_(static_cast<float>(
          std::clamp(style.line_weight + 0.5 * std::log2(line_weight), 0.0, 1.0))),
      tooth_scale_(static_cast<float>(1 / std::max(1.0, 0.13F * unit))),
      tooth_depth_(0.3F * smoothstep(1, 6, static_cast<float>(unit))) {
  const double darkness = 0.5F * style.line_darkness * std::sqrt(line_weight);
  for (int i = 0; i < 256; ++i) {
    const double strength = std::max(0.0, i - 8.F / std::sqrt(line_weight)) / 45.F;
    ink_[i] = static_cast<float>(std::min(0.95, darkness * std::tanh(strength)));

    const float step =
        static_cast<float>(255 - i) / 256 * static_cast<float>(style.grain.size() - 1);
    const auto lighter = static_cast<size_t>(step);
    grain_[i] =
        1.F * std::lerp(style.grain[lighter], style.grain[lighter + 1], step - std::floor(step));
  }
  // No stroke is narrower than a pixel.
  const double texels = 1 / std::max<double>(0.5F, 0.17F * unit * std::pow(line_weight, 0.4));
  const auto direction = [&](double angle) -> cv::Point2f {
    return texels * cv::Point2d(std::cos(angle), std::sin(angle));
  };
  for (int i = 0; i < kHeadings; ++i) combs_[i] = direction(CV_PI * i / kHeadings);
  hatch_ = direction(style.hatch_angle);
}

// Straight strokes at the two nearest headings, crossing a little as drawn ones do, where the
// picture has a direction; the artist's own hatching where it has none.
float Pencil::strokes_at(cv::Point2f at, int heading, float combed) const {
  static const Texture& texture = hatching();
  float sum = 0;
  float squares = 0;
  const auto add = [&](cv::Point2f direction, float weight) {
    if (weight <= 0) return;
    sum += weight * hatching_along(direction, at, texture);
    squares += weight * weight;
  };
  constexpr int kStep = 256 / kHeadings;
  const float next_share = static_cast<float>(heading % kStep) / kStep;
  add(combs_[heading / kStep], combed * (1 - next_share));
  add(combs_[(heading / kStep + 1) % kHeadings], combed * next_share);
  add(hatch_, 1 - combed);
  return sum / std::sqrt(squares);
}

cv::Mat1f Pencil::draw(const Block& block, const cv::Mat1f& shading, const Linework& lines) const {
  const cv::Mat1f fine_tone = block.smooth(lines.fine_tone);
  const cv::Mat1f strength =
      (1 - broad_share_) * block.smooth(lines.thin) + broad_share_ * block.smooth(lines.broad);
  const cv::Mat1f mask = block.smooth(lines.mask);
  const cv::Mat1b heading = block.nearest(lines.heading);
  const cv::Mat1b combed = block.nearest(lines.combed);
  const Texture& paper = tooth();
  cv::Mat1f drawing(shading.size());
  for (int y = 0; y < drawing.rows; ++y) {
    for (int x = 0; x < drawing.cols; ++x) {
      const cv::Point2f at = block.rect.tl() + cv::Point(x, y);
      float graphite = 255 - shading(y, x) - 1.0F * (fine_tone(y, x) - kNeutral);
      graphite *= 1 - 0.5F * (1 - mask(y, x) / 255);
      const float ink = ink_[level_of(strength(y, x))];
      if (graphite < 1 && ink == 0) {
        drawing(y, x) = 255;
        continue;
      }
      const float follow = smoothstep(50.F, 130.F, combed(y, x));
      graphite += grain_[level_of(255 - graphite)] * strokes_at(at, heading(y, x), follow);
      graphite = std::clamp(graphite, 0.F, 255.F);
      graphite += (255 - graphite) * ink;
      if (tooth_depth_ > 0) {
        graphite += tooth_depth_ * graphite * (1 - graphite / 255) *
                    paper.at(at.x * tooth_scale_, at.y * tooth_scale_);
      }
      drawing(y, x) = 255 - graphite;
    }
  }
  return drawing;
}

}  // namespace facesketch
