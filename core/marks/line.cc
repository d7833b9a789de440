// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/line.h"

#include <cmath>

namespace facesketch {

StrokePoint pressed(const Medium& medium, cv::Point2f at, float usual, float load,
                    float most_opacity) {
  constexpr float kMostSwelling = 1.7F;
  const float opacity =
      medium.swell < 1 ? std::min(std::pow(load, 1 - medium.swell), most_opacity) : 1;
  return {at, usual * std::min(load / std::max(opacity, 1e-6F), kMostSwelling), opacity};
}

void add_line(const Hand& hand, const Path& path, const std::vector<float>& pressures, float size,
              Strokes& strokes) {
  const Medium& medium = hand.medium;
  // A pen cannot make a faint line, only none.
  const float least = std::lerp(0.05F, 0.2F, medium.swell);
  const float strength = medium.line_opacity * hand.line_darkness * std::sqrt(hand.darkness);
  for (size_t first = 0, end = 0; first < path.size(); first = end + 1) {
    for (end = first; end < path.size() && pressures[end] > least;) ++end;
    if (end - first < 3) continue;
    Stroke stroke{{}, medium.pigment, medium.line_softness};
    for (size_t i = first; i < end; ++i) {
      const float t = static_cast<float>(i - first) / static_cast<float>(end - first - 1);
      const float load = strength * pressures[i] * std::sqrt(taper(t));
      stroke.points.push_back(pressed(medium, path[i], size * medium.line_width * hand.line_weight,
                                      load, medium.line_opacity));
    }
    strokes.push_back(std::move(stroke));
  }
}

}  // namespace facesketch
