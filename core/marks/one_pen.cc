// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/one_pen.h"

namespace facesketch {

namespace {

constexpr float kGap = 0.85F;  // between repeated strokes, in widths of the pen
constexpr int kMostRepeats = 24;

// Rings, from the rim inwards. A dot that is smaller than the pen is kept or dropped by `chance`.
void add_dot(const Stroke& dot, float width, float chance, Strokes& strokes) {
  constexpr int kCorners = 10;
  const auto& [centre, own, opacity] = dot.points[0];
  if (own * own < chance * width * width) return;
  const float rim = (own - width) / 2;
  Stroke& spiral = strokes.emplace_back(Stroke{{}, dot.colour});
  const int rings = std::min(kMostRepeats, cvCeil(rim / (kGap * width)));
  for (int ring = 0; rim > width / 8 && ring < rings; ++ring) {
    const float radius = rim * static_cast<float>(rings - ring) / static_cast<float>(rings);
    for (int i = 0; i <= kCorners; ++i)
      spiral.points.push_back(
          {centre + at_angle(static_cast<float>(2 * CV_PI * i / kCorners)) * radius, width, 1});
  }
  spiral.points.push_back({centre, width, 1});
}

// A repeat runs where the load is above its number plus `chance`.
void add_repeats(const Stroke& stroke, float width, float chance, Strokes& strokes) {
  Path path;
  std::vector<float> loads;
  for (const auto& [at, own, opacity] : stroke.points) {
    path.push_back(at);
    loads.push_back(own * opacity / width);
  }
  smooth(loads, 2);
  for (int n = 0; n < kMostRepeats; ++n) {
    const float least = n == 0 ? chance : kGap * (static_cast<float>(n) + std::max(chance, 0.4F));
    const std::vector<cv::Range> runs =
        runs_where(path.size(), std::min(3, static_cast<int>(path.size())),
                   [&](int i) { return loads[i] > least; });
    if (runs.empty()) break;
    const int place = (n + 1) / 2 * (n % 2 == 0 ? 1 : -1);
    for (const cv::Range run : runs) {
      Stroke& repeat = strokes.emplace_back(Stroke{{}, stroke.colour});
      for (int i = run.start; i < run.end; ++i) {
        repeat.points.push_back({path[i] + turned_right(tangent_of(path, i)) *
                                               (kGap * width * static_cast<float>(place)),
                                 width, 1});
      }
    }
  }
}

// Hatching is thinned evenly, by chances that follow the golden ratio. Lines are kept if they can
// be.
Strokes with_one_pen(const Strokes& strokes, float width, bool lines) {
  constexpr float kFaintestLine = 0.2F;
  Strokes result;
  for (size_t i = 0; i < strokes.size(); ++i) {
    const auto even = static_cast<float>(std::fmod(static_cast<double>(i) * 0.6180339887, 1));
    const float chance = lines ? kFaintestLine : std::lerp(0.2F, 0.8F, even);
    (strokes[i].points.size() == 1 ? add_dot : add_repeats)(strokes[i], width, chance, result);
  }
  return result;
}

}  // namespace

void draw_with_one_pen(float width, Drawing& drawing) {
  drawing.hatching = with_one_pen(drawing.hatching, width, false);
  drawing.contours = with_one_pen(drawing.contours, width, true);
}

}  // namespace facesketch
