// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/pencil.h"

#include <algorithm>
#include <cmath>

#include "core/image/filters.h"
#include "core/image/layers.h"
#include "core/marks/textures.h"

namespace facesketch {
namespace {

constexpr float kMostGraphite = 236;  // pencil is never quite black
constexpr int kMostWanted = 320;
constexpr int kHeights = 128;
constexpr float kHeightsPerDeviation = 16;

int level_of(float value, int levels) { return std::clamp(static_cast<int>(value), 0, levels - 1); }

float grain_for(const StrokeStyle& style, float graphite) {
  const float step = graphite / 256 * static_cast<float>(style.grain.size() - 1);
  const auto lighter = static_cast<size_t>(step);
  return std::lerp(style.grain[lighter], style.grain[lighter + 1], step - std::floor(step));
}

// For each amount of graphite, a logistic curve of the texture's height with about that mean and
// the style's deviation. Light tones become sparse strokes on paper, dark ones sparse gaps.
cv::Mat1b deposit_table(const StrokeStyle& style, float sharpness, float enlargement) {
  constexpr float kKnee = 150;  // graphite beyond this builds up ever more slowly
  constexpr float kSteepest = 1.6F;
  // The grain was measured at the frame's size, where single strokes had already run together.
  const float contrast = 0.9F + 1.4F * sharpness;
  cv::Mat1b table = cv::Mat1b::zeros(kMostWanted, kHeights);
  for (int wanted = 1; wanted < kMostWanted; ++wanted) {
    auto graphite = static_cast<float>(wanted);
    if (graphite > kKnee) {
      graphite = kKnee + (kMostGraphite - 4 - kKnee) *
                             std::tanh((graphite - kKnee) / (kMostGraphite - kKnee));
    }
    const float share = graphite / kMostGraphite;
    // At the frame's size only dark strokes can be told apart.
    const float showing = std::lerp(1.55F * smoothstep(50, 130, graphite), 1.F, enlargement);
    const float deviation = contrast * showing * grain_for(style, std::min(graphite, kKnee));
    const float slope = std::min(kSteepest, deviation / (graphite * (1 - share)));
    const float middle = std::log(share / (1 - share)) * std::sqrt(1 + 0.35F * slope * slope);
    for (int i = 0; i < kHeights; ++i) {
      const float height = (static_cast<float>(i) + 0.5F - kHeights / 2.F) / kHeightsPerDeviation;
      table(wanted, i) =
          cv::saturate_cast<uint8_t>(kMostGraphite / (1 + std::exp(-middle - slope * height)));
    }
  }
  return table;
}

}  // namespace

Pencil::Pencil(const StrokeStyle& style, double unit, double line_weight)
    : broad_share_(static_cast<float>(
          std::clamp(style.line_weight + 0.5 * std::log2(line_weight), 0.0, 1.0))),
      enlargement_(smoothstep(1, 1.5F, static_cast<float>(unit))),
      line_darkness_(style.line_darkness * std::lerp(0.2F, 0.6F, enlargement_)),
      sharpness_(smoothstep(0, 1, static_cast<float>(std::log2(unit) / 3))),
      tooth_scale_(static_cast<float>(1 / std::max(1.0, 0.11F * unit))),
      deposits_(deposit_table(style, sharpness_, enlargement_)) {
  const auto weight = static_cast<float>(std::sqrt(line_weight));
  for (int i = 0; i < 256; ++i) {
    ink_[i] = std::min(0.95F, line_darkness_ * weight * line_cover(static_cast<float>(i) * weight));
  }
  // No stroke is narrower than a pixel.
  const double texels =
      1 / std::max<double>(std::lerp(0.32F, 0.48F, enlargement_), 0.14F * unit * weight);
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
  const auto add = [&](cv::Point2f along, float weight) {
    if (weight <= 0) return;
    sum += weight * texture.at(along.dot(at), along.x * at.y - along.y * at.x);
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
  const cv::Mat1f haze = block.smooth(lines.haze);
  const cv::Mat1f eye_mask = block.smooth(lines.eye_mask);
  const cv::Mat1f mask = block.smooth(lines.mask);
  const cv::Mat1b heading = block.nearest(lines.heading);
  const cv::Mat1b combed = block.nearest(lines.combed);
  const Texture& paper = tooth();
  const float tooth_share = std::lerp(0.4F, 0.62F, sharpness_);
  const float stroke_share = std::sqrt(1 - tooth_share * tooth_share);
  cv::Mat1f drawing(shading.size(), 255);
  for (int y = 0; y < drawing.rows; ++y) {
    for (int x = 0; x < drawing.cols; ++x) {
      float light = shading(y, x) + 0.8F * (fine_tone(y, x) - kNeutral);
      // The estimate has the lines too, but spread out. That graphite is gathered into the lines,
      light *= 1 + 0.9F * enlargement_ * line_darkness_ * haze(y, x) / 255;
      // and what has spread past the outline is rubbed out.
      const float rubbed_out = 0.8F * enlargement_ * (1 - mask(y, x) / 255);
      light = 255 - std::max(0.F, 255 - light) * (1 - rubbed_out);
      if (light > 254 && strength(y, x) < 1) continue;

      const cv::Point2f at = block.rect.tl() + cv::Point(x, y);
      const float strokes = strokes_at(at, heading(y, x), smoothstep(70, 150, combed(y, x))) *
                            (1 - 0.85F * eye_mask(y, x) / 255);
      const float frayed = strength(y, x) * (1 + 0.3F * sharpness_ * strokes);
      light *= 1 - ink_[level_of(frayed, 256)];
      const float height =
          stroke_share * strokes + tooth_share * paper.at(at.x * tooth_scale_, at.y * tooth_scale_);
      drawing(y, x) -= static_cast<float>(
          deposits_(level_of(255.5F - light, kMostWanted),
                    level_of(kHeights / 2.F + kHeightsPerDeviation * height, kHeights)));
    }
  }
  return drawing;
}

}  // namespace facesketch
