// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedure.h"

#include "core/base/common_options.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/filter_dialog.h"
#include "plugin/jobs/filter.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

class FilterRun : public Run {
 public:
  explicit FilterRun(Direction direction) : settings_{direction} {}

  OptionTable arguments() override { return {model_option(settings_.model)}; }

  OptionTable options() override {
    return option_table(settings_.options, settings_.direction) +
           OptionTable{threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    if (call.mode != GIMP_RUN_NONINTERACTIVE) {
      recall_faces(call);
      // Colour that was chosen for another image cannot be had in a grey one.
      settings_.options.photo.colour &= base_type(call.image) == GIMP_RGB;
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
