// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/stencil.h"

#include "core/base/opencv.h"
#include "core/marks/liner.h"
#include "core/marks/painter.h"
#include "core/marks/streamline.h"

namespace facesketch {

namespace {

// Lengths are in points.
constexpr struct {
  float skin = 0.05F;  // densities of a shadow, beyond what is usual around it
  float cloth = 0.12F;
  double softness = 3.5;
  float clearance = 4.5F;
  double narrowest = 3;
  double smallest = 520;  // square
  float line = 0.62F;     // of a contour's width
  float strand_gap = 9;
} kShadows;

void add_shadows(Liner& liner, const cv::Mat1f& density, const cv::Mat1f& from_lines) {
  // Shares, beyond which a place has no shadows.
  constexpr float kMostFeatures = 0.3F;
  constexpr float kLeastSkinOrCloth = 0.6F;
  constexpr float kLeastVignette = 0.9F;
  constexpr float kDeeperOnCloth = 1.2F;
  const Study& study = liner.study;
  const cv::Mat1f broad = study.on_grid(density);
  const auto usual = [&](const cv::Mat1f& part) {
    return cv::Mat1f(weighted_blur(broad, part.mul(study.figure), study.eye_cells() / 2));
  };
  const cv::Mat1f level = for_pixels(
      [](float skin, float cloth, float features, float on_skin, float on_cloth, float vignette) {
        if (features > kMostFeatures || skin + cloth < kLeastSkinOrCloth ||
            vignette < kLeastVignette)
          return 9.F;
        return skin > cloth ? on_skin + kShadows.skin : kDeeperOnCloth * on_cloth + kShadows.cloth;
      },
      study.skin, study.cloth, study.features, usual(study.skin), usual(study.cloth),
      cv::Mat1f(blurred(liner.emphasis.vignette, 6)));
  const cv::Mat1b dark =
      (cv::Mat1f(blurred(density, kShadows.softness * study.point)) > study.on_sheet(level)) &
      (from_lines > kShadows.clearance * study.point) & (study.mask > 0.5F);
  const cv::Mat1b shadows =
      blurred(opened(dark, kShadows.narrowest * study.point), 2 * study.point) > 127;
  const float width =
      kShadows.line * study.point * liner.hand.medium.line_width * liner.hand.line_weight;
  for (const Path& border : borders_of(shadows, 3 * study.point, 5)) {
    if (cv::contourArea(border) < kShadows.smallest * study.point * study.point) continue;
    Stroke& stroke = liner.strokes.emplace_back(Stroke{{}, liner.hand.medium.pigment});
    for (const cv::Point2f& at : border) stroke.points.push_back({at, width, 1});
  }
}

void add_strands(Liner& liner, const cv::Mat1f& from_lines) {
  constexpr int kFewestPoints = 18;
  const Study& study = liner.study;
  for (const Stroke& lock : locks_of(study, liner.emphasis)) {
    Path path;
    for (const StrokePoint& point : lock.points) path.push_back(point.at);
    path = resampled(path, 3 * study.point);
    for (const cv::Range run : runs_where(path.size(), kFewestPoints, [&](int i) {
           return liner.is_free(path[i]) && nearest(study.regions, path[i]) == kHair &&
                  nearest(from_lines, path[i]) > kShadows.clearance * study.point;
         })) {
      liner.add_alone({path.begin() + run.start, path.begin() + run.end},
                      std::vector(run.size(), 0.5F), kShadows.line * study.point,
                      kShadows.strand_gap * study.point);
    }
  }
}

}  // namespace

Strokes stencil_shading(const Study& study, const Emphasis& emphasis, const Hand& hand,
                        const cv::Mat1f& density, const Strokes& contours) {
  constexpr float kInked = 0.3F;
  if (hand.hatching == 0) return {};
  Liner liner{study, emphasis, hand};
  const cv::Mat1f from_lines = distance_to(cover_of(contours, study.size) > kInked);
  add_shadows(liner, density, from_lines);
  add_strands(liner, from_lines);
  return std::move(liner.strokes);
}

}  // namespace facesketch
