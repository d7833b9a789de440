// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/contours.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/opencv.h"
#include "core/marks/eye_marks.h"
#include "core/marks/line.h"

namespace facesketch {
namespace {

// A slow wave from -1 to 1 along a line, for the hand's changes of pressure and aim.
class Wave {
 public:
  Wave(cv::RNG& random, float length)
      : phases_{random.uniform(0.F, 7.F), random.uniform(0.F, 7.F)}, rate_(6.28F / length) {}
  float operator()(float along) const {
    return 0.6F * std::sin(phases_[0] + rate_ * along) +
           0.4F * std::sin(phases_[1] + 2.3F * rate_ * along);
  }

 private:
  std::array<float, 2> phases_;
  float rate_;
};

// On a grid: the length of line in a square point.
cv::Mat1f crowding_of(const std::vector<Valley>& valleys, const Study& study) {
  const float pitch = 10 * study.point;
  cv::Mat1f lengths = cv::Mat1f::zeros(scaled(study.size, 1 / pitch));
  for (const auto& [path, depth] : valleys) {
    for (size_t i = 1; i < path.size(); ++i) {
      const cv::Point cell = path[i] / pitch - cv::Point2f(0.5F, 0.5F);
      if (cell.inside({{}, lengths.size()}))
        lengths(cell) +=
            static_cast<float>(cv::norm(path[i] - path[i - 1])) * study.point / (pitch * pitch);
    }
  }
  return blurred(lengths, 2.5);
}

struct Liner {
  const Study& study;
  const Hand& hand;
  const cv::Mat1f& presence;
  cv::Mat1f busy;  // see crowding_of
  Strokes strokes{};
  cv::Mat1b drawn = cv::Mat1b::zeros(study.size);

  // Lines last longer than shading where the drawing fades.
  void add(const Path& path, std::vector<float> pressures, float size) {
    for (size_t i = 0; i < path.size(); ++i)
      pressures[i] *= smoothstep(0, 0.45F, nearest(presence, path[i]));
    add_line(hand, path, pressures, size, strokes);
  }

  // How much the outline is wanted: most where nothing else tells the figure from the paper, hardly
  // at all on hair, and not where the picture merely ends.
  [[nodiscard]] float outline_pressure(cv::Point2f at, cv::Point2f inward) const {
    const float margin = 2 + study.point;
    if (!at.inside({{margin, margin},
                    cv::Point2f(cv::Point(study.size)) - cv::Point2f(margin + 1, margin + 1)}))
      return 0;
    const cv::Point2f depth = inward * (4 * study.point);
    const float firmness =
        smoothstep(0.45F, 0.85F, sample(study.mask, at + depth) - sample(study.mask, at - depth));
    const float paleness =
        std::max(1.4F * (1 - hand.hatching), smoothstep(90, 190, nearest(study.tone, at + depth)));
    return firmness * std::lerp(0.62F, 0.45F * paleness, study.at(study.hair, at + depth));
  }

  // In overlapping strokes that come and go.
  void add_outline(const std::vector<cv::Point>& border) {
    const float step = 3 * study.point;
    Path path = resampled(Path(border.begin(), border.end()), step);
    smooth(path, 3);
    for (size_t first = 0; first + 4 < path.size();) {
      cv::RNG random = random_at(path[first], 1);
      const size_t count = std::min<size_t>(random.uniform(22, 55), path.size() - first);
      const Wave press(random, 45);
      const Wave aim(random, 60);
      const float lost = random.uniform(0.F, 1.F) < 0.2F ? 0.45F : 1;
      Path piece;
      std::vector<float> pressures;
      for (size_t i = first; i < first + count; ++i) {
        const cv::Point2f inward = -turned_right(tangent_of(path, i));
        const float free =
            hand.looseness * (1 - 0.8F * study.at(study.skin, path[i] + inward * step));
        piece.push_back(path[i] +
                        inward * (study.point * (0.5F + 1.1F * free * aim(static_cast<float>(i)))));
        pressures.push_back(outline_pressure(path[i], inward) * lost *
                            (1 + 0.4F * press(static_cast<float>(i))));
      }
      smooth(pressures, 3);
      add(piece, pressures, study.point * study.at(study.finesse, path[first]));
      first += std::max<size_t>(count * 3 / 4, 4);
    }
  }

  // The mesh's jaw, drawn to the nearest shadow. Beards, hands and hair hide it.
  void add_jaw(const FaceParts& face) {
    const auto distance = static_cast<float>(eye_distance(face.eyes));
    const float reach = 0.07F * distance;
    const Path mesh = resampled(face.jaw, distance / 30);
    std::vector<float> shifts;
    std::vector<float> pressures;
    for (size_t i = 0; i < mesh.size(); ++i) {
      const cv::Point2f out = turned_right(tangent_of(mesh, i)) * reach;
      float best = 0;
      float shift = 0;
      for (int n = -4; n <= 4; ++n) {
        const cv::Point2f at = mesh[i] + out * (static_cast<float>(n) / 4);
        const float fall = (sample(study.light, at - out / 3) - sample(study.light, at + out / 3)) *
                           (1 - 0.03F * static_cast<float>(n * n));
        if (fall > best) std::tie(best, shift) = std::pair(fall, static_cast<float>(n) / 4);
      }
      shifts.push_back(shift * smoothstep(0.01F, 0.06F, best));
      const bool bare = nearest(study.regions, mesh[i] - 1.5F * out) == kSkin &&
                        nearest(study.mask, mesh[i] + 1.5F * out) > 0.5F;
      const float t = static_cast<float>(i) / static_cast<float>(mesh.size());
      pressures.push_back(bare ? (0.22F + 0.5F * smoothstep(0.02F, 0.22F, best)) *
                                     smoothstep(0.5F, 0.36F, std::abs(t - 0.5F)) * face.frontality
                               : 0);
    }
    smooth(shifts, 40);
    smooth(pressures, 14);
    Path path = mesh;
    for (size_t i = 0; i < path.size(); ++i) {
      path[i] += turned_right(tangent_of(mesh, i)) * (reach * shifts[i]);
      if (pressures[i] > 0.2F) cv::circle(drawn, path[i], cvCeil(reach / 2), 1, cv::FILLED);
    }
    add(path, pressures, study.feature);
  }

  // A line must be deeper and longer to be drawn on skin than at the eyes, so a child stays smooth.
  void add_valley(const Valley& valley) {
    const cv::Point2f middle = valley.path[valley.path.size() / 2];
    const float on_skin = study.at(study.skin, middle);
    const float crisp = nearest(study.crisp, middle);
    const float skin = on_skin * (1 - crisp);
    const auto length = static_cast<float>(cv::arcLength(valley.path, false)) / study.feature;
    const float deepest = std::ranges::max(valley.depth);
    // Of a pattern on cloth, only the long lines are drawn.
    const float pattern = (1 - on_skin) * (1 - 0.6F * study.at(study.hair, middle)) *
                          smoothstep(0.05F, 0.11F, study.at(busy, middle));
    const float shortest =
        std::lerp(std::lerp(22.F, 16.F, on_skin) + 45 * pattern, 6.F,
                  std::max(crisp, 0.7F * (1 - pattern) * smoothstep(0.04F, 0.1F, deepest)));
    if (length < shortest) return;
    // What is this deep is a feature or spectacles, whatever the marks on skin.
    const float marks = std::lerp(hand.skin_marks, std::max(1.F, hand.skin_marks),
                                  smoothstep(0.04F, 0.08F, deepest));
    const float gain = std::lerp(std::lerp(0.85F, 1.3F, crisp), 0.7F * marks, skin) *
                       std::lerp(0.6F, 1.F, smoothstep(shortest, 3 * shortest, length));
    std::vector<float> pressures;
    for (size_t i = 0; i < valley.path.size(); ++i) {
      const cv::Point2f at = valley.path[i];
      const uint8_t region = nearest(study.regions, at);
      const float open =
          nearest(drawn, at) != 0
              ? 0
              : (region == kTeeth
                     ? 0.2F
                     : (region == kLips ? smoothstep(0.015F, 0.06F, valley.depth[i]) : 1));
      pressures.push_back(open *
                          std::tanh(std::max(0.F, gain * valley.depth[i] - 0.006F) / 0.042F));
    }
    smooth(pressures, 2);
    // A dry medium is laid on its side for a fold of skin.
    const float broad = 1 + (1 - hand.medium.swell) * on_skin * (1 - 0.6F * crisp) *
                                smoothstep(0.09F, 0.03F, deepest);
    for (float& pressure : pressures) pressure /= broad;
    add(valley.path, pressures,
        study.feature * broad * std::lerp(1.F, 0.75F, study.at(study.hair, middle)));
  }
};

}  // namespace

Strokes plan_contours(const Study& study, const std::vector<Valley>& valleys, const Hand& hand,
                      const cv::Mat1f& presence) {
  Liner liner{study, hand, presence, crowding_of(valleys, study)};
  std::vector<std::vector<cv::Point>> borders;
  cv::findContours(blurred(study.mask, study.point) > 0.5F, borders, cv::RETR_LIST,
                   cv::CHAIN_APPROX_SIMPLE);
  for (const auto& border : borders) liner.add_outline(border);
  if (hand.draws_lights()) return liner.strokes;
  for (const FaceParts& face : study.faces) {
    liner.add_jaw(face);
    add_eyes(study, face, hand, liner.strokes, liner.drawn);
  }
  for (const Valley& valley : valleys) liner.add_valley(valley);
  return std::move(liner.strokes);
}

}  // namespace facesketch
