// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedures.h"

#include "core/base/common_options.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/filter_dialog.h"
#include "plugin/jobs/filter.h"
#include "plugin/layers/earlier.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

class FilterRun : public Run {
 public:
  explicit FilterRun(Direction direction) : settings_{direction} {}

  OptionTable arguments() override { return {model_option(settings_.model)}; }

  OptionTable options() override {
    const OptionTable afresh = {
        {.name = "afresh",
         .label = N_("Afresh"),
         .help = N_("When a group is drawn again, take the defaults for the options that are not "
                    "given, and not the group's own"),
         .field = field(afresh_),
         .tier = Tier::kOwn,
         .lifetime = Lifetime::kOneRun}};
    return option_table(settings_.options, settings_.direction) +
           (settings_.direction == Direction::kToSketch ? option_table(retouching_)
                                                        : OptionTable()) +
           afresh + OptionTable{threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& given) override {
    set_threads(threads_);
    Call call = given;
    const Item earlier = earlier_result(source_layer(given), settings_.direction);
    std::string lost;
    if (earlier != kNoItem) {
      call.drawables = {source_of(earlier)};
      call.heeds_selection = false;
      lost = Recipe(earlier).restore(taken_from_the_group(call.mode));
      if (!lost.empty() && !call.interactive()) throw Error(Fault::kFile, lost);
    } else if (call.mode != GIMP_RUN_NONINTERACTIVE) {
      recall_faces(call);
      settings_.options.photo.caption |=
          call.interactive() && settings_.direction == Direction::kToPhoto;
    }
    // Colour that was chosen for another image cannot be had in a grey one.
    for (const Option& option : call.settings.table()) {
      const bool unusable = option.needs_colour && base_type(call.image) != GIMP_RGB;
      if (unusable && call.mode != GIMP_RUN_NONINTERACTIVE) option.set(option.default_value());
    }
    if (call.interactive()) {
      if (!lost.empty()) gimp_message(lost.c_str());
      run_filter_dialog(call, settings_);
      remember_faces(call);
    }
    // GIMP stays usable while the dialog is open, so the layers are looked for afresh.
    const Item group = convert_layer(call, earlier_result(source_layer(given), settings_.direction),
                                     settings_, retouching_);
    if (call.mode != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
    return {LayerValue{group}};
  }

 private:
  // A dialog starts from all of the group's settings. Repeat keeps the last look, and a script
  // whatever it gives.
  OptionTable taken_from_the_group(GimpRunMode mode) {
    OptionTable table = arguments() + option_table(settings_.options, settings_.direction);
    std::erase_if(table, [&](const Option& option) {
      if (mode == GIMP_RUN_WITH_LAST_VALS) return option.lifetime == Lifetime::kRemembered;
      return mode == GIMP_RUN_NONINTERACTIVE &&
             (afresh_ || option.value() != option.default_value());
    });
    return table;
  }

  FilterSettings settings_;
  RetouchingOptions retouching_;
  bool afresh_ = false;
  int threads_ = 0;
};

}  // namespace

Procedure filter_procedure(Direction direction) {
  const auto new_run = [direction] { return std::make_unique<FilterRun>(direction); };
  const Returned group = {"group", N_("The layer group"), LayerValue()};
  if (direction == Direction::kToSketch) {
    return {"plug-in-facesketch-sketch",
            N_("Photo to _Sketch..."),
            N_("Draw the people in a photo in pencil, charcoal, ink or chalk"),
            N_("Adds a layer group named Sketch, with the layers Strokes, Detail and Initial "
               "estimate, directly above the layer, which is not changed. A selection picks the "
               "faces and masks the group. Given such a group, it draws that again."),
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
