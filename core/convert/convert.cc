// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert.h"

#include "core/convert/marks_choice.h"
#include "core/face/checks.h"
#include "core/image/filters.h"
#include "core/marks/sketch.h"
#include "core/photo/photo.h"
#include "core/specimen/copied_drawing.h"
#include "core/subject/mask_file.h"

namespace facesketch {

namespace {

// Only a photo can be drawn without a face.
Layout lay_out(const Input& input, const FaceChoice& choice, const Frame& frame, SceneKind kind,
               StageCache& cache) {
  check_could_show_a_face(input.picture);
  if (choice.aligned && choice.eyes.empty()) {
    Layout layout = aligned_layout(input.picture.size(), frame);
    layout.cast.faces = {face_at(input.picture, layout.cast.faces[0].eyes)};
    return layout;
  }
  const Cast cast = choose_cast(cache.heads(input, choice), choice, input.selection);
  if (kind != SceneKind::kPhoto && cast.faces.empty()) throw no_face_found();
  return layout_around(input.picture.size(), cast, frame);
}

Scene scene_of(const Input& input, const Layout& layout, const std::string& mask_file,
               SceneKind kind) {
  const cv::Mat1b mask =
      mask_file.empty() ? cv::Mat1b() : read_mask(mask_file, input.picture.size());
  return analyse({input.picture, input.alpha, mask}, layout, kind);
}

}  // namespace

Conversion convert(const Input& input, const Synthesiser& synthesiser, ConvertOptions options,
                   const Progress& progress, StageCache& cache) {
  validate(option_table(options));
  const Model& model = synthesiser.model();
  const Preset preset = model.preset();
  const SceneKind kind = scene_kind(preset, synthesiser.direction());
  const Tuning tuning = retuned(model.parameters, options.tuning);

  const auto library = synthesiser.direction() == Direction::kToSketch
                           ? marks_to_copy(model, options.sketch)
                           : nullptr;

  progress.report(0, _("Looking for faces"));
  const Layout layout = lay_out(input, options.faces, model.frame, kind, cache);

  progress.report(0.3, _("Finding the outline"));
  const StageCache::Analysed analysed(layout, options.faces.mask);
  const Scene& scene =
      cache.scene.get(analysed, [&] { return scene_of(input, layout, options.faces.mask, kind); });
  const StageCache::Drawn key(
      analysed, kind == SceneKind::kPhoto && options.sketch.background == Background::kDrawn);
  const Scene& drawn =
      cache.drawn.get(key, [&] { return key.second ? with_background(scene) : scene; });

  const Estimate& estimated = cache.estimate.get({key, tuning}, [&] {
    return estimate(synthesiser, scene, drawn, tuning, progress.part(0.6, 0.7));
  });

  if (synthesiser.direction() == Direction::kToPhoto) {
    return {scene, photo_renderer(scene, estimated, options.detail, options.photo)};
  }

  progress.report(0.7, _("Planning the strokes"));
  if (!preset.strokes) options.sketch.strokes = 0;
  const auto drawing = cache.drawing.get({key, tuning, options.sketch, options.detail}, [&] {
    const bool like = !options.sketch.like.empty();
    const Hand hand = hand_of(model, like ? library->palette.style : model.strokes, options.sketch,
                              options.detail);
    if (options.sketch.strokes == 0)
      return std::make_shared<const Drawing>(Drawing{hand, layout.fine, 1});
    const Study& study = cache.study.get(key, [&] { return study_of(drawn); });
    const std::vector<Valley>& valleys =
        cache.valleys.get(key, [&] { return find_valleys(study); });
    if (!library)
      return std::make_shared<const Drawing>(plan_drawing(drawn, study, valleys, estimated, hand));
    const Copying copying{options.sketch.freedom, !like && !model.shareable,
                          !options.sketch.pigment};
    return std::make_shared<const Drawing>(
        plan_copied_drawing(drawn, study, valleys, estimated, hand, *library, copying));
  });
  return {scene, sketch_renderer(estimated, drawing, options.sketch), drawing};
}

Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress) {
  StageCache unused;
  return convert(input, synthesiser, options, progress, unused);
}

const Heads& StageCache::heads(const Input& input, const FaceChoice& choice) {
  const Heads& plain = found.get(true, [&] { return find_heads(input.picture); });
  return corrected.get(choice.eyes,
                       [&] { return with_placed_eyes(input.picture, plain, choice.eyes); });
}

// A reduced view is drawn no smaller than the coarse sheet, which would otherwise alias.
Layers Conversion::render(const View& view, const Progress& progress) const {
  const Layout& layout = scene.layout;
  const View upright{layout.turn(view.region), Turn{layout.turn.quarters, view.size}.turned_size()};
  Layers layers = render_view(renderer, layout.picture,
                              static_cast<double>(layout.coarse.width) / layout.picture.width,
                              upright, progress);
  for (Layer& layer : layers) layer.pixels = layout.turn.back()(layer.pixels);
  return layers;
}

Layers Conversion::render(const Progress& progress) const {
  const cv::Size size = scene.layout.turn.size;
  return render({{{}, size}, size}, progress);
}

cv::Mat Conversion::picture(const Progress& progress) const {
  return Conversion{scene, flattened(renderer)}.render(progress).front().pixels;
}

cv::Mat1b Conversion::matte() const {
  return scene.layout.turn.back()(resized(scene.mask, scene.layout.picture));
}

std::string Conversion::note() const {
  return scene.shows_nobody ? _("No person was found, so the whole picture is drawn.") : "";
}

std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options) {
  if (direction == Direction::kToPhoto) return {kInitialLayer, kDetailLayer};
  return sketch_layers(options.sketch);
}

}  // namespace facesketch
