// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/filter.h"

#include "core/base/error.h"
#include "core/base/option_table.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/synthesis/converter.h"
#include "plugin/dialogs/filter_dialog.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/result.h"
#include "plugin/layers/source.h"
#include "plugin/styles.h"

namespace facesketch::plugin {
namespace {

// The core's working memory grows with the view that it renders, not with the layer.
constexpr int kTileSide = 4096;

Item convert_layer(const Call& call, const FilterSettings& settings) {
  const ConvertOptions& options = settings.options;
  const Progress progress = gimp_progress(filter_title(settings.direction));
  const Source source = read_source(call);
  if (options.colour && base_type(source.image) == GIMP_GRAY) {
    throw Error(Fault::kUnsuited,
                _("A greyscale image cannot hold colour. Convert it with Image > Mode > RGB."));
  }
  const auto style = load_style(settings.model, settings.direction);
  Converter converter(style, source.picture, source.selection);
  const std::vector<Eyes> faces = converter.chosen_faces(options);

  ResultGroup result(source.image, source.bounds, settings.direction, options.background,
                     call.mode != GIMP_RUN_NONINTERACTIVE);
  const std::vector<cv::Rect> tiles = tiles_of(source.bounds.size(), {kTileSide, kTileSide});
  const double share = 1.0 / static_cast<double>(tiles.size());
  double done = 0;
  for (const cv::Rect& tile : tiles) {
    const Progress part = progress.part(done, done + share);
    const Layers layers = converter.render(options, {tile, tile.size()}, part.part(0, 0.6));
    part.report(0.6, _("Making the layers"));
    result.write(layers, tile.tl());
    done += share;
  }
  const Item group =
      result.insert_above(source_layer(call), recipe(style->model(), options, faces));
  gimp_progress_update(1);
  return group;
}

class FilterRun : public Run {
 public:
  explicit FilterRun(Direction direction) : settings_{direction} {}

  OptionTable arguments() override { return {model_option(settings_.model)}; }

  OptionTable options() override {
    return option_table(settings_.options, settings_.direction) + threads_table(threads_);
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    if (call.mode != GIMP_RUN_NONINTERACTIVE) {
      recall_faces(call);
      // Colour that was chosen for another image cannot be had in a grey one.
      settings_.options.colour &= base_type(call.image) == GIMP_RGB;
    }
    if (call.interactive()) {
      run_filter_dialog(call, settings_);
      remember_faces(call);
    }
    // GIMP stays usable while the dialog is open, so the layer is read afresh.
    const Item group = convert_layer(call, settings_);
    if (call.mode != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
    return {LayerValue{group}};
  }

 private:
  FilterSettings settings_;
  int threads_ = 0;
};

}  // namespace

const char* filter_title(Direction direction) {
  return direction == Direction::kToSketch ? _("Photo to Sketch") : _("Sketch to Photo");
}

Procedure filter_procedure(Direction direction) {
  const auto new_run = [direction] { return std::make_unique<FilterRun>(direction); };
  const Returned group = {"group", N_("The new layer group"), LayerValue()};
  if (direction == Direction::kToSketch) {
    return {"plug-in-facesketch-sketch",
            N_("Photo to _Sketch..."),
            N_("Draw the people in a photo as a pencil sketch"),
            N_("Adds a layer group named Sketch, with the layers Strokes, Detail and Initial "
               "estimate, directly above the layer, which is not changed. A selection picks the "
               "faces and masks the group."),
            true,
            {group},
            new_run};
  }
  return {"plug-in-facesketch-photo",
          N_("Sketch to _Photo..."),
          N_("Make a synthetic photo from a drawing of a face"),
          N_("Adds a layer group named Synthetic photo, with the layers Detail and Initial "
             "estimate, directly above the layer, which is not changed. The result is a guess, "
             "and not a photograph of anyone."),
          true,
          {group},
          new_run};
}

}  // namespace facesketch::plugin
