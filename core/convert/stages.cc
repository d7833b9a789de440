// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/stages.h"

#include "core/convert/marks_choice.h"
#include "core/face/checks.h"
#include "core/specimen/copied_drawing.h"
#include "core/subject/arrangement.h"
#include "core/subject/mask_file.h"

namespace facesketch {

namespace {

template <typename Value>
Shared<Value> shared(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

Input picture_stage(const Input& input, const std::string& mask_file) {
  check_could_show_a_face(input.picture);
  Input whole = arranged(input);
  if (!mask_file.empty()) whole.mask = read_mask(mask_file, input.picture.size());
  return whole;
}

constexpr float kDraftBreadth = 1.7F;

// Strokes that are finer than the page's pixels would blur into grey, and of those that are finer
// than the one pen only a ragged few would be kept.
float breadth_for(const Hand& hand, const MarksOptions& options) {
  constexpr float kFinestPoint = 0.6F;       // pixels
  constexpr float kFinestOverSmudge = 0.7F;  // which carries the features
  constexpr float kMostOnATinyPage = 2;
  constexpr float kUsualLoad = 0.9F;
  constexpr float kBroadest = 3;
  const float finest = hand.medium.smudge > 0 ? kFinestOverSmudge : kFinestPoint;
  const float seen = std::clamp(finest / options.point, 1.F, kMostOnATinyPage);
  if (hand.medium.passes.empty()) return seen;
  const float stroke = kUsualLoad * hand.medium.passes[0].width * hand.line_weight * options.point;
  return std::clamp(options.pen / stroke, seen, kBroadest);
}

Drawing marks_stage(const Model& model, const Scene& scene, const Study& study,
                    const Estimate& estimate, const MarksOptions& options) {
  Hand hand = hand_for(model, options.sketch, options.detail);
  const auto library = marks_to_copy(model, options.sketch);
  if (!library) hand.breadth = breadth_for(hand, options);
  if (options.quality == Quality::kDraft) hand.breadth = std::max(hand.breadth, kDraftBreadth);
  // The frames of an artist's examples are filled to their edges.
  if (scene.layout.aligned && hand.tones == Tones::kArtists && options.sketch.fade == kUsualFade)
    hand.fade = 0;
  if (!library) return plan_drawing(scene, study, estimate, hand, options.touch_ups);
  return plan_copied_drawing(scene, study, estimate, hand, options.touch_ups, *library,
                             {options.sketch.freedom, !options.sketch.pigment});
}

}  // namespace

const Stages& plain_stages() {
  static const Stages stages = {
      .picture = [](const auto& input,
                    const auto& mask) { return shared(picture_stage(*input, mask)); },
      .heads = [](const auto& input) { return shared(find_heads(input->picture)); },
      .people =
          [](const auto& input, const auto& heads, const auto& placed, const auto& options) {
            return shared(find_people(
                *input, corrected_heads(input->picture, *heads, placed, options.false_faces),
                options));
          },
      .sheets = [](const auto& input, const auto& people,
                   const auto& layout) { return shared(sheets_of(*input, *people, layout)); },
      .scene = [](const auto& sheets,
                  const auto& options) { return shared(scene_of(*sheets, options)); },
      .estimate = [](const auto* style, const auto& scene, const auto& tuning,
                     const auto& faces) { return shared(estimate(*style, *scene, tuning, faces)); },
      .study = [](const auto& scene, double point) { return shared(study_of(*scene, point)); },
      .marks =
          [](const auto* model, const auto& scene, const auto& study, const auto& estimate,
             const auto& options) {
            return shared(marks_stage(*model, *scene, *study, *estimate, options));
          },
      .photo =
          [](const auto& scene, const auto& estimate, const auto& options, double detail) {
            if (!estimate) return shared(network_photo(*scene, detail, options));
            return shared(Photo{estimated_photo_renderer(*scene, *estimate, detail, options),
                                scene->mask, scene->parts});
          }};
  return stages;
}

}  // namespace facesketch
