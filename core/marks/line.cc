// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/line.h"

#include <cmath>
#include "core/base/opencv.h"

namespace facesketch {

StrokePoint pressed(const Medium& medium, cv::Point2f at, float usual, float load,
                    float most_opacity) {
  constexpr float kMostSwelling = 1.7F;
  const float opacity =
      medium.swell < 1 ? std::min(std::pow(load, 1 - medium.swell), most_opacity) : 1;
  return {at, usual * std::min(load / std::max(opacity, 1e-6F), kMostSwelling), opacity};
}

namespace {

void add_even_line(const Hand& hand, const Path& path, std::vector<float> pressures, float size,
                   Strokes& strokes) {
  constexpr float kWorthALine = 0.2F;
  constexpr float kHeavy = 0.75F;
  constexpr float kShortest = 7;  // widths
  smooth(pressures, 12);
  for (const cv::Range run :
       runs_where(path.size(), 3, [&](int i) { return pressures[i] > kWorthALine; })) {
    Path piece(path.begin() + run.start, path.begin() + run.end);
    const float most =
        *std::max_element(pressures.begin() + run.start, pressures.begin() + run.end);
    const float width =
        size * hand.medium.line_width * hand.line_weight * (most > kHeavy ? 1.25F : 1);
    if (cv::arcLength(piece, false) < kShortest * width) continue;
    smooth(piece, 4);
    Stroke& stroke = strokes.emplace_back(Stroke{{}, hand.medium.pigment});
    for (const cv::Point2f& at : piece) stroke.points.push_back({at, width, 1});
  }
}

}  // namespace

void add_line(const Hand& hand, const Path& path, std::vector<float> pressures, float size,
              Strokes& strokes, float softness) {
  constexpr float kFaintest = 0.05F;
  constexpr float kThinnest = 0.2F;  // a pen cannot make a faint line, only none
  constexpr float kBroadening = 2.2F;
  const Medium& medium = hand.medium;
  if (medium.technique == Technique::kOutlines)
    return add_even_line(hand, path, std::move(pressures), size, strokes);
  const float least = std::lerp(kFaintest, kThinnest, medium.swell);
  const float broad = 1 + kBroadening * softness * (1 - medium.swell);
  const float strength =
      medium.line_opacity * hand.line_darkness * std::sqrt(hand.darkness) / broad;
  const float width = broad * size * medium.line_width * hand.line_weight;
  for (const cv::Range run :
       runs_where(path.size(), 3, [&](int i) { return pressures[i] > least; })) {
    Stroke& stroke = strokes.emplace_back(Stroke{
        {}, medium.pigment, std::lerp(medium.line_softness, 1.F, softness * (1 - medium.swell))});
    for (int i = run.start; i < run.end; ++i) {
      const float load =
          strength * pressures[i] * std::sqrt(taper(share_along(i - run.start, run.size())));
      stroke.points.push_back(pressed(medium, path[i], width, load, medium.line_opacity));
    }
  }
}

}  // namespace facesketch
