// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/drawing.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/marks/contours.h"
#include "core/marks/glazes.h"
#include "core/marks/hatching.h"
#include "core/marks/painter.h"
#include "core/marks/pencil_box.h"
#include "core/marks/shading.h"
#include "core/marks/stencil.h"
#include "core/marks/stipple.h"

namespace facesketch {

namespace {

// Of a medium's usual smudge. What is not rubbed in is left to strokes.
constexpr struct {
  float on_cloth = 0.5F;
  float on_fine_cloth = 1.2F;
  float on_hair = 0.75F;
  float in_curls = 1.1F;
  float hatched_skin = 0.72F;  // the share of the rest, on skin, that is still hatched
  float on_a_child = 0.35F;    // of that
  float on_features = 0.8F;    // which are smaller than a stroke
  float fine_tones = 0.35F;    // that a rubbed finger leaves
} kSmudge;

// On the grid.
cv::Mat1f smudge_shares(const Study& study, const Emphasis& emphasis, const Hand& hand) {
  constexpr float kToHatching = 0.6F;  // for each step of --hatching beyond 1
  constexpr float kLeastOnSkin = 0.1F;
  const float usual =
      hand.medium.smudge * (1 + kToHatching - kToHatching * std::max(1.F, hand.hatching));
  if (usual == 0) return cv::Mat1f::zeros(study.grid);
  return for_pixels(
      [&](float skin, float cloth, float curl, float youth, float features, float care) {
        const float hatched =
            hand.skin_marks * kSmudge.hatched_skin * std::lerp(1.F, kSmudge.on_a_child, youth);
        const float share =
            skin * std::clamp(1 - hatched * (1 - usual), kLeastOnSkin, 1.F) +
            usual * (cloth * std::lerp(kSmudge.on_cloth, kSmudge.on_fine_cloth, care) +
                     (1 - skin - cloth) * std::lerp(kSmudge.on_hair, kSmudge.in_curls, curl));
        return std::lerp(share, 1.F, kSmudge.on_features * features);
      },
      study.skin, study.cloth, study.curl, study.youth, study.features, emphasis.care());
}

// Returns the density that is left to strokes.
FACESKETCH_VECTORISED cv::Mat1f rub_in(const cv::Mat1f& density, const Study& study,
                                       const Emphasis& emphasis, Drawing& drawing) {
  constexpr float kSkinMarks = 0.6F;  // the share of the skin's tone that they are
  constexpr float kFewerOnAChild = 0.3F;
  constexpr float kDarkerFeatures = 0.1F;
  constexpr Ramp kLasting{0.3F, 1};       // of the vignette
  constexpr Ramp kAtTheEdge{0.8F, 0.4F};  // of the figure
  constexpr double kEdgeSigma = 1.5;      // cells
  constexpr double kClothDetail = 0.6;
  const Hand& hand = drawing.hand;
  if (hand.medium.smudge == 0) {
    // With no smudge to fall back on, marks on skin are only left out.
    const cv::Mat1f kept = for_pixels(
        [&](float skin, float youth, float features) {
          return (1 + kSkinMarks * skin * (hand.skin_marks * (1 - kFewerOnAChild * youth) - 1)) *
                 (1 + kDarkerFeatures * features);
        },
        study.skin, study.youth, study.features);
    return density.mul(study.on_sheet(kept), std::sqrt(std::max(1.F, hand.hatching)));
  }
  const cv::Mat1f shares = smudge_shares(study, emphasis, hand);
  // It ends before the strokes do: where the drawing trails off, and at the edge of the hair.
  const cv::Mat1f lasting =
      for_pixels([=](float vignette, float inside,
                     float hair) { return kLasting(vignette) * (1 - hair * kAtTheEdge(inside)); },
                 emphasis.vignette, cv::Mat1f(blurred(study.figure, kEdgeSigma)), study.hair);
  const cv::Mat1f rubbed = density.mul(study.on_sheet(shares.mul(lasting)));
  const cv::Mat1f soft = blurred(rubbed, hand.medium.smudge_blur * study.feature);
  drawing.soft = bare_levels(soft);
  drawing.detailed = bare_levels(for_pixels(
      [detail = hand.detail](float plain, float own, float features) {
        return plain +
               (own - plain) * detail * (kSmudge.fine_tones + (1 - kSmudge.fine_tones) * features);
      },
      soft, rubbed,
      study.on_sheet(study.features + kClothDetail * study.cloth.mul(emphasis.care()))));
  return density.mul(study.on_sheet(1 - shares));
}

// Returns the density that is left to the point of the brush, on hair.
cv::Mat1f wash_in(const cv::Mat1f& density, const Scene& scene, const Study& study,
                  const Emphasis& emphasis, Drawing& drawing) {
  constexpr float kByStrokes = 0.2F;
  const cv::Mat1f left = density.mul(study.on_sheet(study.hair + study.short_hair), kByStrokes);
  const Glazes glazes =
      lay_glazes(study, emphasis, drawing.hand, density - left / 2, scene.layout.picture);
  if (!drawing.colours.empty()) drawing.colours = mingled(drawing.colours, study);
  drawing.soft = bare_levels(glazes.first);
  drawing.detailed = bare_levels(glazes.all);
  return left;
}

// Lines have laid down some of the tone already.
cv::Mat1f less_the_lines(const cv::Mat1f& density, const Strokes& contours, const Study& study) {
  constexpr double kLineSigma = 0.6;  // cells
  constexpr double kToneSigma = 0.8;  // features
  cv::Mat1f bare;
  cv::log(1.001 - blurred(cover_of(contours, study.size, study.grid), kLineSigma), bare);
  return blurred(density, kToneSigma * study.feature) + study.on_sheet(bare);
}

Strokes hatch_all(const cv::Mat1f& owed, const Shading& shading, const Study& study,
                  const Emphasis& emphasis, const Hand& hand) {
  const cv::Vec3b white(255, 253, 246);
  constexpr float kWhitest = 1.5F;
  const std::vector<Pass>& passes = hand.medium.passes;
  const int count = static_cast<int>(passes.size());
  const Grounds grounds = grounds_of(study, emphasis, hand.medium.technique);
  std::vector<Strokes> layers(count + (hand.medium.heightened ? 1 : 0));
  parallel_for(static_cast<int>(layers.size()), [&](int i) {
    if (i < count) {
      layers[i] = hatch(study, emphasis, grounds, hand, passes[i], i, owed);
      return;
    }
    Pass pass = passes.front();
    pass.to = kWhitest;
    layers[i] = hatch(study, emphasis, grounds, hand, pass, i,
                      shading.lights * std::min(1.F, hand.hatching));
    for (Stroke& stroke : layers[i]) stroke.colour = white;
  });
  Strokes strokes;
  for (Strokes& layer : layers) append(std::move(layer), strokes);
  return strokes;
}

}  // namespace

Drawing plan_drawing(const Scene& scene, const Study& study, const Estimate& estimate,
                     const Hand& hand, const std::vector<TouchUp>& touch_ups) {
  constexpr float kJitter = 20;  // in the choice of a coloured pencil
  const Technique technique = hand.medium.technique;
  const Emphasis emphasis = emphasis_of(study, hand, touch_ups);
  const Shading shading = shading_of(scene, study, estimate, emphasis, hand);
  const cv::Mat1b bare(1, 1, 255);
  Drawing drawing{hand, study.size, study.point, bare, bare, shading.colours};
  drawing.contours = plan_contours(study, emphasis, hand);
  if (technique == Technique::kOutlines) {
    drawing.hatching = stencil_shading(study, emphasis, hand, shading.density, drawing.contours);
    return drawing;
  }
  const cv::Mat1f owed = less_the_lines(
      technique == Technique::kGlazes ? wash_in(shading.density, scene, study, emphasis, drawing)
                                      : rub_in(shading.density, study, emphasis, drawing),
      drawing.contours, study);
  drawing.hatching = hatch_all(owed, shading, study, emphasis, hand);
  if (technique == Technique::kStipple)
    append(stipple(study, emphasis, hand, owed), drawing.hatching);
  if (hand.medium.local_colour) {
    choose_pencils(shading.colours, study.size, technique == Technique::kGlazes ? 0 : kJitter,
                   drawing.hatching, drawing.contours);
  }
  return drawing;
}

}  // namespace facesketch
