// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert.h"

#include "core/marks/sketch.h"
#include "core/photo/photo.h"

namespace facesketch {

Conversion convert(const Input& input, const Synthesiser& synthesiser, ConvertOptions options,
                   const Progress& progress, StageCache& cache) {
  validate(option_table(options));
  const Model& model = synthesiser.model();
  const Preset preset = model.preset();
  const SceneKind kind = scene_kind(preset, synthesiser.direction());
  const Tuning tuning = retuned(model.parameters, options.tuning);

  progress.report(0, _("Looking for faces"));
  const Layout layout = choose_faces(input.picture, input.selection, options.faces, model.frame,
                                     [&] { return cache.found_faces(input); });

  progress.report(0.3, _("Finding the outline"));
  const Scene& scene =
      cache.scene.get(layout, [&] { return analyse(input.picture, layout, kind); });
  const StageCache::Drawn key(
      layout, kind == SceneKind::kPhoto && options.sketch.background == Background::kDrawn);
  const Scene& drawn =
      cache.drawn.get(key, [&] { return key.second ? with_background(scene) : scene; });

  const Estimate& estimated = cache.estimate.get({key, tuning}, [&] {
    return estimate(synthesiser, scene, drawn, tuning, progress.part(0.5, 0.8));
  });

  progress.report(0.8, _("Tracing lines"));
  const std::optional<Linework>& lines = cache.linework.get(
      key, [&] { return preset.strokes ? std::optional(linework_of(drawn)) : std::nullopt; });

  if (synthesiser.direction() == Direction::kToPhoto) {
    return {scene, photo_renderer(estimated, lines, options.detail, options.photo)};
  }
  return {scene,
          sketch_renderer(estimated, lines, model.strokes, layout, options.detail, options.sketch)};
}

Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress) {
  StageCache unused;
  return convert(input, synthesiser, options, progress, unused);
}

const std::vector<Face>& StageCache::found_faces(const Input& input) {
  return faces.get(true, [&] { return find_faces(input.picture); });
}

// A reduced view is drawn no smaller than the fine sheet, where every line still shows.
Layers Conversion::render(const View& view, const Progress& progress) const {
  const Layout& layout = scene.layout;
  return render_view(renderer, layout.picture,
                     static_cast<double>(layout.fine.width) / layout.picture.width, view, progress);
}

Layers Conversion::render(const Progress& progress) const {
  return render({{{}, scene.layout.picture}, scene.layout.picture}, progress);
}

std::vector<LayerKind> layer_kinds(Direction direction) {
  if (direction == Direction::kToPhoto) return {kInitialLayer, kDetailLayer};
  return {kInitialLayer, kDetailLayer, kStrokesLayer};
}

}  // namespace facesketch
