// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/contours.h"

#include "core/base/opencv.h"
#include "core/image/warp.h"
#include "core/marks/eye_marks.h"
#include "core/marks/outline.h"

namespace facesketch {

namespace {

// The lengths of the shortest lines that are drawn, in features.
constexpr struct {
  float on_features = 6;
  float on_skin = 16;
  float on_hair = 26;
  float on_cloth = 22;
  float in_a_pattern = 45;  // more
  float fold = 42;
  float strand = 75;  // on a stencil
} kShortest;

// Depths of valleys.
constexpr struct {
  float none = 0.006F;
  float full = 0.042F;
  float wrinkle = 0.04F;
  float feature = 0.08F;  // or spectacles, whatever the marks on skin
} kDepth;

// What a valley's depth counts for.
constexpr struct {
  float on_features = 1.3F;
  float on_skin = 0.6F;
  float on_a_child = 0.15F;
  float on_hair = 0.6F;
  float in_curls = 0.45F;
  float on_cloth = 0.85F;
  float fold = 0.95F;
  float by_pen = 1.4F;
  float between_teeth = 0.1F;
} kGain;

// On a grid: the length of line in a square point.
cv::Mat1f crowding_of(const std::vector<Valley>& valleys, const Study& study) {
  constexpr double kSigma = 2.5;  // cells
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
  return study.on_grid(blurred(lengths, kSigma));
}

float pressure_of(float depth) {
  return std::tanh(std::max(0.F, depth - kDepth.none) / kDepth.full);
}

// The mesh's jaw, drawn to the nearest shadow. Beards, hands and hair hide it, and so does
// the far cheek of a turned head.
void add_jaw(Liner& liner, const FaceParts& face) {
  constexpr float kReach = 0.07F;  // eye distances
  constexpr float kLeastPressure = 0.22F;
  constexpr float kLeastInLineArt = 0.55F;
  constexpr Ramp kShadowed{0.02F, 0.22F};  // the fall of the light across it
  constexpr Ramp kNearChin{0.5F, 0.36F};   // shares of its length
  constexpr Ramp kInSight{0.08F, 0.03F};   // eye distances within the oval
  const Study& study = liner.study;
  const auto distance = static_cast<float>(eye_distance(face.eyes));
  const Path mesh = resampled(face.jaw, distance / 30);
  Path path = mesh;
  const std::vector<float> falls = liner.snap(path, kReach * distance, true);
  const float least = std::lerp(kLeastPressure, kLeastInLineArt, liner.hand.line_art());
  std::vector<float> pressures;
  for (size_t i = 0; i < mesh.size(); ++i) {
    const cv::Point2f out = turned_right(tangent_of(mesh, i)) * (1.5F * kReach * distance);
    const bool bare = nearest(study.regions, mesh[i] - out) == kSkin &&
                      nearest(study.mask, mesh[i] + out) > 0.5F && liner.is_free(path[i]);
    const float from_chin = std::abs(share_along(i, mesh.size()) - 0.5F);
    const auto within = static_cast<float>(cv::pointPolygonTest(face.oval, mesh[i], true));
    const float seen = bare ? kInSight(within / distance) * face.frontality : 0;
    pressures.push_back((least + 0.5F * kShadowed(falls[i])) * kNearChin(from_chin) * seen);
  }
  smooth(pressures, 14);
  liner.add_alone(path, pressures, study.feature, kReach * distance / 2);
}

struct FeatureLine {
  float pressure;
  float reach;  // in features: how far it may move to lie in a shadow
};
constexpr FeatureLine kUpperLip{0.5F, 2.5F};
constexpr FeatureLine kLowerLip{0.45F, 2.5F};
constexpr FeatureLine kMouthAlone{0.9F, 1.5F};
constexpr FeatureLine kMouthInShading{1.5F, 1.5F};
constexpr FeatureLine kOpenMouth{0.6F, 0};
constexpr FeatureLine kNoseBase{0.55F, 4};
constexpr FeatureLine kNoseWing{0.55F, 3};
constexpr FeatureLine kBrowLine{0.5F, 3};

// Without shading, the lips, the nose and the brows need lines of their own.
void add_features(Liner& liner, const FaceParts& face) {
  constexpr float kWidth = 0.85F;  // features
  constexpr float kClearance = 3.5F;
  const Study& study = liner.study;
  constexpr float kByPen = 0.55F;
  const float whole =
      std::max(liner.hand.line_art(), liner.hand.medium.swell == 1 ? kByPen : 0) * face.frontality;
  const bool alone = liner.hand.line_art() > 0.5F;
  if (whole == 0) return;
  const auto add = [&](const Outline& outline, const FeatureLine& line) {
    Path path = resampled(outline, 2 * study.feature);
    if (line.reach > 0) liner.snap(path, line.reach * study.feature, false);
    std::vector<float> pressures;
    for (const cv::Point2f& at : path) {
      const uint8_t region = nearest(study.regions, at);
      pressures.push_back(
          region == kOther || region == kHair || region == kBlank ? 0 : whole * line.pressure);
    }
    liner.add_alone(path, pressures, kWidth * study.feature,
                    (alone ? kClearance : 1) * study.feature);
  };
  const auto half = face.lips.begin() + std::ssize(face.lips) / 2;
  add({face.lips.begin(), half}, kUpperLip);
  add({half, face.lips.end()}, kLowerLip);
  add(face.mouth_top, alone ? kMouthAlone : kMouthInShading);
  if (is_mouth_open(face)) add(face.mouth_bottom, kOpenMouth);
  if (!alone) return;
  add(face.nose_base, kNoseBase);
  for (const Outline& wing : face.nose_wings) add({wing.begin() + 2, wing.end() - 4}, kNoseWing);
  for (const EyeParts& eye : face.sides) {
    Outline brow = eye.brow;
    brow.push_back(brow.front());
    if (liner.hand.medium.technique == Technique::kOutlines) add(brow, kBrowLine);
  }
}

// A line must be deeper and longer to be drawn on skin than at the eyes. A wrinkle is a soft fold.
void add_valley(Liner& liner, const cv::Mat1f& crowding, const Valley& valley) {
  constexpr Ramp kPatterned{0.05F, 0.11F};  // of the crowding
  constexpr float kPatternInHair = 0.4F;
  constexpr float kPlainIsFeature = 0.7F;  // how far a deep line may be as short as one at the eyes
  constexpr Ramp kFinished{0.1F, 0.7F};
  constexpr Ramp kPartsLips{0.015F, 0.06F};  // of the depth
  constexpr float kWidthInHair = 0.75F;
  constexpr float kBolderPen = 0.35F;
  constexpr float kStencilWidth = 0.8F;  // points
  constexpr float kClearance = 3.5F;     // features
  constexpr float kSoftOnFeatures = 0.25F;
  const Study& study = liner.study;
  const Hand& hand = liner.hand;
  const cv::Point2f middle = valley.path[valley.path.size() / 2];
  const auto here = [&](const cv::Mat1f& grid) { return study.at(grid, middle); };
  const float deepest = std::ranges::max(valley.depth);
  const float feature = here(study.features);
  const float skin = here(study.skin) * (1 - feature);
  const float hair = here(study.hair) + here(study.short_hair);
  const float cloth = here(study.cloth);
  const float plain = smoothstep(kDepth.wrinkle, kDepth.feature, deepest);
  // Of a pattern, only the long lines are drawn.
  const float pattern = (cloth + kPatternInHair * hair) * kPatterned(here(crowding));
  const float shortest =
      std::lerp(skin * kShortest.on_skin + hair * kShortest.on_hair + cloth * kShortest.on_cloth +
                    pattern * kShortest.in_a_pattern + feature * kShortest.on_features,
                kShortest.on_features, kPlainIsFeature * (1 - pattern) * (1 - hair) * plain);
  const auto length = static_cast<float>(cv::arcLength(valley.path, false)) / study.feature;
  const bool outlined = hand.medium.technique == Technique::kOutlines;
  const float dash =
      hair * kShortest.strand +
      (1 - hair) * (1 - feature) * std::lerp(kShortest.fold, kShortest.on_skin, plain);
  if (length < std::max(shortest, outlined ? dash : 0)) return;
  const float marks =
      hand.skin_marks * std::lerp(kGain.on_skin, kGain.on_a_child, here(study.youth));
  const float finish = here(liner.emphasis.finish);
  const float gain = (feature * kGain.on_features +
                      skin * std::lerp(marks, std::max(marks, kGain.on_skin), plain) +
                      hair * std::lerp(kGain.on_hair, kGain.in_curls, here(study.curl)) +
                      cloth * kGain.on_cloth * kFinished(finish)) *
                     std::lerp(1.F, kGain.by_pen, hand.medium.swell * plain) *
                     std::lerp(0.5F, 1.F, smoothstep(shortest, 3 * shortest, length));
  std::vector<float> pressures;
  for (size_t i = 0; i < valley.path.size(); ++i) {
    const uint8_t region = nearest(study.regions, valley.path[i]);
    const float open = region == kTeeth  ? kGain.between_teeth
                       : region == kLips ? kPartsLips(valley.depth[i])
                                         : 1;
    pressures.push_back(liner.is_free(valley.path[i]) ? open * pressure_of(gain * valley.depth[i])
                                                      : 0);
  }
  smooth(pressures, 2);
  const float size = study.feature * std::lerp(1.F, kWidthInHair, hair) *
                     (1 + kBolderPen * hand.medium.swell * plain * (1 - hair));
  if (outlined)
    return liner.add_alone(valley.path, pressures, kStencilWidth * study.point,
                           kClearance * study.feature);
  liner.add(valley.path, pressures, size, std::max(skin, kSoftOnFeatures * feature) * (1 - plain));
}

// Lapels, seams and a few folds, each in one sweep.
void add_fold(Liner& liner, const cv::Mat1f& crowding, const Valley& fold) {
  constexpr float kMostFinish = 1.5F;  // of --clothes, beyond which no shorter folds are drawn
  constexpr Ramp kCrowded{0.025F, 0.06F};
  constexpr float kLongerInACrowd = 1.5F;
  constexpr float kLeastPressure = 0.25F;
  constexpr float kWidth = 0.9F;  // points
  const Study& study = liner.study;
  const auto length = static_cast<float>(cv::arcLength(fold.path, false)) / study.feature;
  const cv::Point2f middle = fold.path[fold.path.size() / 2];
  const float straightness =
      length_of(fold.path.back() - fold.path.front()) / (length * study.feature + 1e-3F);
  const float shortest = kShortest.fold *
                         (1.5F - 0.5F * std::min(liner.hand.clothes, kMostFinish)) *
                         (1 + kLongerInACrowd * kCrowded(study.at(crowding, middle)));
  const float worth = smoothstep(shortest, 2 * shortest, length * straightness);
  if (worth == 0) return;
  Path path = fold.path;
  smooth(path, 8);
  std::vector<float> pressures;
  for (size_t i = 0; i < path.size(); ++i) {
    const float pressure = std::lerp(kLeastPressure, kGain.fold, pressure_of(fold.depth[i]));
    pressures.push_back(
        liner.is_free(path[i]) ? std::sqrt(worth) * pressure * study.at(study.cloth, path[i]) : 0);
  }
  smooth(pressures, 5);
  liner.add_alone(path, pressures, kWidth * study.point, 3 * study.feature);
}

void add_whisker(Liner& liner, const Valley& whisker) {
  constexpr float kGrown = 0.6F;  // beyond where it is last seen
  constexpr float kPressure = 0.85F;
  constexpr float kWidth = 0.6F;  // features
  Path path = whisker.path;
  const Eyes head = std::ranges::min(liner.study.heads, {}, [&](const Eyes& eyes) {
    return cv::norm(between(eyes) - path.front());
  });
  const cv::Point2f nose = on_face(head, {0, 0.7F});
  if (cv::norm(path.front() - nose) > cv::norm(path.back() - nose)) std::ranges::reverse(path);
  smooth(path, 30);
  const cv::Point2f onward = (path.back() - path[path.size() / 2]) * (2 * kGrown);
  path.push_back(path.back() + onward);
  path = resampled(path, 3 * liner.study.feature);
  smooth(path, 10);
  liner.add(path, std::vector(path.size(), kPressure), kWidth * liner.study.feature);
}

}  // namespace

Strokes plan_contours(const Study& study, const Emphasis& emphasis, const Hand& hand) {
  Liner liner{study, emphasis, hand};
  add_outline(liner);
  for (const Valley& whisker : study.whiskers) add_whisker(liner, whisker);
  if (hand.draws_lights() && hand.line_art() == 0) return std::move(liner.strokes);
  for (const FaceParts& face : study.faces) {
    add_eyes(study, face, hand, liner.strokes, liner.drawn);
    add_features(liner, face);
  }
  add_part_borders(liner);
  for (const FaceParts& face : study.faces) add_jaw(liner, face);
  const cv::Mat1f crowded_folds = crowding_of(study.folds, study);
  for (const Valley& fold : study.folds) {
    if (hand.tones == Tones::kOurs) add_fold(liner, crowded_folds, fold);
  }
  const cv::Mat1f crowding = crowding_of(study.valleys, study);
  for (const Valley& valley : study.valleys) add_valley(liner, crowding, valley);
  return std::move(liner.strokes);
}

}  // namespace facesketch
