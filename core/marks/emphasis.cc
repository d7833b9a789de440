// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/emphasis.h"

#include "core/image/warp.h"
#include "core/marks/noise.h"
#include "core/marks/orientation.h"

namespace facesketch {

namespace {

// Lengths are in eye distances of the nearest head.
constexpr struct {
  float longest = 2.1F;
  float shortest = 0.3F;  // as on hair that the top of the photo cuts
  float longer = 0.3F;    // the share that the most fade adds
  float of_room = 0.62F;  // of the way from the head to the cut
  float sideways = 0.3F;  // the corners are rounded
  float ragged = 0.15F;
  float bare = 0.06F;
  float streak_length = 110;  // points
  float streak_width = 13;
} kTrail;

// The shares of their shading that are kept.
constexpr struct {
  std::array<float, 3> cloth{0, 0.2F, 1};  // for --clothes 0, 1 and 2
  float collar = 0.62F;
  float collar_reach = 1.5F;
  float hat = 0.75F;
  float limbs = 0.7F;
  float long_hair = 0.75F;
  float no_head = 0.6F;
} kFinish;

constexpr struct {
  float lighter = 0.5F;
  float darker = 1.7F;
  float less = 0.2F;
} kBrushes;

// A place as the nearest head sees it.
struct Bearing {
  cv::Point2f at;  // see on_face
  float eyes;      // pixels between them

  // From the head with its hair; below 0 within it.
  [[nodiscard]] float beyond_head() const {
    constexpr float kHalfHeight = 1.8F;
    constexpr float kNarrower = 1.3F;
    return std::hypot(at.x * kNarrower, at.y) - kHalfHeight;
  }
};

cv::Mat3f bearings_of(const Study& study) {
  constexpr float kBelowCounts = 0.7F;  // since a body belongs to the head above it
  const cv::Size cells = scaled(study.grid, 1.0 / 3);
  const cv::Matx23d sheet_from_cells = resizing(cells, study.size);
  std::vector<cv::Matx23d> faces;
  faces.reserve(study.heads.size());
  for (const Eyes& head : study.heads)
    faces.push_back(chained(transform_between(head, {{-0.5F, 0}, {0.5F, 0}}), sheet_from_cells));
  cv::Mat3f bearings(cells, {0, 4, static_cast<float>(kPointsBetweenEyes) * study.feature});
  for (int i = 0; i < cells.area(); ++i) {
    float least = INFINITY;
    for (size_t n = 0; n < faces.size(); ++n) {
      const cv::Point2f at = transformed(faces[n], cv::Point(i % cells.width, i / cells.width));
      const float away = std::hypot(at.x, at.y > 0 ? kBelowCounts * at.y : at.y);
      if (away >= least) continue;
      least = away;
      bearings(i) = {at.x, at.y, static_cast<float>(eye_distance(study.heads[n]))};
    }
  }
  return bearings;
}

template <typename Rule>
cv::Mat1f by_bearing(const Study& study, const cv::Mat3f& bearings, const Rule& rule) {
  constexpr double kSigma = 0.8;
  return study.on_grid(blurred(for_pixels(
                                   [&](const cv::Vec3f& own) {
                                     return rule(Bearing{{own[0], own[1]}, own[2]});
                                   },
                                   bearings),
                               kSigma));
}

// The drawing trails off before each cut, and with more fade ever nearer to the head.
cv::Mat1f vignette_of(const Study& study, const Hand& hand, const cv::Mat3f& bearings) {
  constexpr float kUsual = kUsualFade;
  constexpr float kNearest = 2.2F;    // beyond the head, where the most fade ends
  constexpr float kBeyondAll = 1.6F;  // of the figure's furthest place, where the usual fade ends
  constexpr float kTrailing = 0.6F;   // of that
  constexpr float kUsualBare = 1.6F;
  constexpr double kFineStreaks = 0.6;
  constexpr double kBroadStreaks = 0.8;
  constexpr float kBroader = 3.3F;
  if (hand.fade == 0) return cv::Mat1f::ones(study.grid);
  const float more = std::sqrt(std::max(0.F, hand.fade - kUsual) / (1 - kUsual));
  const float reach = std::min(1.F, hand.fade / kUsual) + kTrail.longer * more;
  const cv::Mat1f beyond =
      by_bearing(study, bearings, [](const Bearing& own) { return own.beyond_head(); });
  const auto furthest = static_cast<float>(cv::norm(beyond, cv::NORM_INF, study.figure > 0.5F));
  const float end = std::lerp(kBeyondAll * furthest, std::min(furthest, kNearest), more);
  const cv::Size2f streak =
      cv::Size2f(kTrail.streak_length, kTrail.streak_width) * (study.point / study.cell());
  return for_pixels(
      [&](float from_cut, float from_head, float eyes, float aside, float ragged) {
        const float away = from_cut / eyes;
        const float room = std::max(0.F, from_head + std::min(away, 2 * kTrail.longest));
        const float width =
            reach * std::clamp(kTrail.of_room * room * (1 + kTrail.sideways * aside),
                               kTrail.shortest, kTrail.longest);
        const float kept = (away - kTrail.bare * reach * (kUsualBare - ragged)) / width;
        const float near = more > 0 ? (end - from_head) / (kTrailing * end + 1e-3F) : kept;
        return smoothstep(0, 1, std::min(kept, near) * (1 + 2 * kTrail.ragged * ragged));
      },
      study.from_cut, beyond, by_bearing(study, bearings, std::mem_fn(&Bearing::eyes)),
      by_bearing(study, bearings,
                 [](const Bearing& own) {
                   return std::clamp(std::abs(own.at.x) - 1, 0.F, 2.F) * smoothstep(0, 2, own.at.y);
                 }),
      cv::Mat1f(kFineStreaks * noise_on(study.grid, streak, 1, hand.angle) +
                kBroadStreaks * noise_on(study.grid, streak * kBroader, 9, hand.angle)));
}

// The head carries the picture: clothes keep their darks only near the neck.
cv::Mat1f finish_of(const Study& study, const Hand& hand, const cv::Mat3f& bearings) {
  constexpr float kLeastAccent = 0.3F;
  constexpr float kAccentGain = 0.7F;  // for each step of --clothes
  constexpr Ramp kAboveTheMouth{1.2F, 0.2F};
  // Beyond the head.
  constexpr float kAtTheNeck = 0.1F;
  constexpr Ramp kWithinABrim{3.2F, 1.6F};
  constexpr Ramp kFar{0.2F, 2};
  if (hand.tones == Tones::kArtists) return 1 - study.cloth * (1 - std::min(1.F, hand.clothes));
  const int step = hand.clothes > 1 ? 1 : 0;
  const float plain = std::lerp(kFinish.cloth[step], kFinish.cloth[step + 1],
                                hand.clothes - static_cast<float>(step));
  const float accent = std::min(1.F, kLeastAccent + kAccentGain * hand.clothes);
  const cv::Mat1f cloth = by_bearing(study, bearings, [&](const Bearing& own) {
    if (study.heads.empty()) return std::max(plain, accent * kFinish.no_head);
    const float collar = smoothstep(kFinish.collar_reach, kAtTheNeck, own.beyond_head());
    const float hat = kAboveTheMouth(own.at.y) * kWithinABrim(own.beyond_head());
    return std::max(std::lerp(plain, std::max(plain, accent * kFinish.collar), collar),
                    kFinish.hat * hat);
  });
  const cv::Mat1f far =
      by_bearing(study, bearings, [=](const Bearing& own) { return kFar(own.beyond_head()); });
  return 1 - study.cloth.mul(1 - cloth) -
         far.mul((1 - plain) * (study.skin * (1 - kFinish.limbs) +
                                (study.hair + study.short_hair) * (1 - kFinish.long_hair)));
}

// Each piece of the stroke leaves its own orientation around it.
void brush_direction(const TouchUp& touch_up, const cv::Matx23d& grid_from_source, const Dab& dab,
                     cv::Mat2f& direction) {
  Path path;
  cv::transform(touch_up.points, path, chained(shifting(-dab.box.tl()), grid_from_source));
  const double radius = std::clamp(touch_up.radius * scale_of(grid_from_source), 1.0, 200.0);
  cv::Mat2f ways = cv::Mat2f::zeros(dab.box.size());
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    cv::line(ways, path[i], path[i + 1], cv::Scalar(doubled(tangent_of(path, i))),
             cvCeil(3 * radius));
  }
  for_pixels<cv::Vec2f>(
      [](const cv::Vec2f& before, const cv::Vec2f& way, float share) {
        return before + (way / (std::sqrt(way.dot(way)) + 1e-3F) - before) * (share / 255);
      },
      direction(dab.box), cv::Mat2f(blurred(ways, radius / 2)), dab.share)
      .copyTo(direction(dab.box));
}

void brush(const TouchUp& touch_up, const Study& study, Emphasis& emphasis) {
  const cv::Matx23d grid_from_source = chained(resizing(study.size, study.grid), study.from_source);
  const Dab dab = soft_dab(touch_up, study.grid, grid_from_source);
  if (dab.box.empty()) return;
  const auto change = [&](cv::Mat1f& field, float factor, float added) {
    for_pixels(
        [&](float own, float share) { return std::lerp(own, own * factor + added, share / 255); },
        field(dab.box), dab.share)
        .copyTo(field(dab.box));
  };
  switch (touch_up.brush) {
    case Brush::kLighter:
      return change(emphasis.darkness, kBrushes.lighter, 0);
    case Brush::kDarker:
      return change(emphasis.darkness, kBrushes.darker, 0);
    case Brush::kMore:
      change(emphasis.vignette, 0, 1);
      return change(emphasis.finish, 0, 1);
    case Brush::kLess:
      return change(emphasis.finish, kBrushes.less, 0);
    case Brush::kErase:
      return change(emphasis.erased, 0, 1);
    case Brush::kDirection:
      return brush_direction(touch_up, grid_from_source, dab, emphasis.direction);
    default:
      return;  // the scene has the others
  }
}

}  // namespace

Emphasis emphasis_of(const Study& study, const Hand& hand, const std::vector<TouchUp>& touch_ups) {
  constexpr double kDarkest = 8;
  const cv::Mat3f bearings = bearings_of(study);
  Emphasis emphasis{vignette_of(study, hand, bearings), finish_of(study, hand, bearings),
                    cv::Mat1f::ones(study.grid), cv::Mat1f::zeros(study.grid),
                    cv::Mat2f::zeros(study.grid)};
  for (const TouchUp& touch_up : touch_ups) brush(touch_up, study, emphasis);
  emphasis.darkness = cv::min(emphasis.darkness, kDarkest);
  return emphasis;
}

cv::Mat1f Emphasis::care() const {
  return for_pixels([](float own) { return smoothstep(kFinish.collar - 0.1F, kFinish.hat, own); },
                    finish);
}

}  // namespace facesketch
