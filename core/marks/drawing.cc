// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/drawing.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/marks/contours.h"
#include "core/marks/hatching.h"
#include "core/marks/painter.h"
#include "core/marks/pencil_box.h"
#include "core/marks/shading.h"

namespace facesketch {
namespace {

// The share of the tone that is rubbed in: more on skin, and most on the features, which are
// smaller than a stroke.
cv::Mat1f smudge_shares(const Study& study, const Hand& hand) {
  const float usual = hand.medium.smudge * (1.6F - 0.6F * std::max(1.F, hand.hatching));
  if (usual == 0) return cv::Mat1f::zeros(study.size);
  const float on_skin = std::clamp(1 - hand.skin_marks * 0.72F * (1 - usual), 0.1F, 1.F);
  const cv::Mat1f shares = resized(usual + (on_skin - usual) * study.skin, study.size);
  return shares + (1 - shares).mul(study.crisp, 0.75);
}

// Lines have laid down some of the tone already.
cv::Mat1f density_of(const Strokes& contours, const Study& study) {
  cv::Mat1f density;
  cv::log(1.001 - blurred(cover_of(contours, study.size), 2 * study.point), density);
  return -density;
}

}  // namespace

Drawing plan_drawing(const Scene& scene, const Study& study, const std::vector<Valley>& valleys,
                     const Estimate& estimate, const Hand& hand) {
  const Medium& medium = hand.medium;
  const Shading shading = shading_of(scene, study, estimate, hand);
  Drawing drawing{
      .hand = hand, .sheet = study.size, .point = study.point, .colours = shading.colours};
  drawing.contours = plan_contours(study, valleys, hand, shading.presence);

  const cv::Mat1f rubbed = shading.density.mul(smudge_shares(study, hand));
  const cv::Mat1f soft = blurred(rubbed, medium.smudge_blur * study.feature);
  // Of the fine tones, a rubbed finger leaves few except on the features.
  const cv::Mat1f sharp = hand.detail * (0.35 + 0.65 * study.crisp);
  drawing.soft = bare_levels(soft);
  drawing.detailed = bare_levels(soft + (rubbed - soft).mul(sharp));

  cv::Mat1f owed =
      blurred(shading.density - rubbed, 0.8 * study.feature) - density_of(drawing.contours, study);
  if (medium.smudge == 0) {
    // With no smudge to fall back on, marks on skin and features are only left out.
    owed = owed.mul(1 + (hand.skin_marks - 1) * 0.6 * resized(study.skin, study.size),
                    std::sqrt(std::max(1.F, hand.hatching)));
    owed -= cv::min(cv::max(owed, 0), 0.3).mul(study.crisp, 0.5);
  }
  const int passes = static_cast<int>(medium.passes.size());
  std::vector<Strokes> layers(passes + (medium.heightened ? 1 : 0));
  parallel_for(static_cast<int>(layers.size()), [&](int i) {
    if (i < passes) {
      layers[i] = hatch(study, hand, medium.passes[i], i, owed);
      return;
    }
    Pass white = medium.passes.front();
    white.to = 1.5F;
    layers[i] = hatch(study, hand, white, i, shading.lights * std::min(1.F, hand.hatching));
    for (Stroke& stroke : layers[i]) stroke.colour = {255, 253, 246};
  });
  for (Strokes& layer : layers) std::ranges::move(layer, std::back_inserter(drawing.hatching));
  if (medium.local_colour)
    choose_pencils(shading.colours, study.size, drawing.hatching, drawing.contours);
  return drawing;
}

}  // namespace facesketch
