// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/liner.h"

#include "core/base/opencv.h"
#include "core/marks/line.h"
#include "core/marks/noise.h"

namespace facesketch {

void Liner::add(const Path& path, std::vector<float> pressures, float size, float softness) {
  constexpr float kLasting = 0.4F;  // lines outlast the shading
  constexpr float kLooseEnd = 40;   // points
  for (size_t i = 0; i < path.size(); ++i) {
    if (pressures[i] <= 0) continue;
    const float end = kLasting * (1 + 0.6F * noise_at(path[i] / (kLooseEnd * study.point), 2));
    pressures[i] *= smoothstep(0.1F * end, end, study.at(emphasis.vignette, path[i])) *
                    smoothstep(0.6F, 0.2F, study.at(emphasis.erased, path[i])) *
                    std::sqrt(study.at(emphasis.darkness, path[i]));
  }
  add_line(hand, path, std::move(pressures), size, strokes, softness);
}

void Liner::add_alone(const Path& path, const std::vector<float>& pressures, float size,
                      float reach) {
  constexpr float kPlain = 0.2F;
  add(path, pressures, size);
  for (size_t i = 1; i < path.size(); ++i) {
    if (pressures[i] > kPlain)
      cv::line(drawn, path[i - 1], path[i], 1, std::max(1, cvRound(2 * reach)));
  }
}

std::vector<float> Liner::snap(Path& path, float reach, bool falling) const {
  constexpr int kTries = 4;  // each side
  constexpr float kReluctance = 0.5F;
  constexpr float kFaint = 0.01F;
  constexpr float kPlain = 0.06F;
  const Path given = path;
  std::vector<float> shifts;
  std::vector<float> changes;
  for (size_t i = 0; i < given.size(); ++i) {
    const cv::Point2f out = turned_right(tangent_of(given, i)) * reach;
    float best = 0;
    float shift = 0;
    for (int n = -kTries; n <= kTries; ++n) {
      const float share = static_cast<float>(n) / kTries;
      const cv::Point2f at = given[i] + out * share;
      const float fall = sample(study.light, at - out / 3) - sample(study.light, at + out / 3);
      const float change = (falling ? fall : std::abs(fall)) * (1 - kReluctance * share * share);
      if (change > best) std::tie(best, shift) = std::pair(change, share);
    }
    shifts.push_back(shift * smoothstep(kFaint, kPlain, best));
    changes.push_back(best);
  }
  smooth(shifts, falling ? 40 : 14);
  for (size_t i = 0; i < path.size(); ++i)
    path[i] += turned_right(tangent_of(given, i)) * (reach * shifts[i]);
  return changes;
}

}  // namespace facesketch
