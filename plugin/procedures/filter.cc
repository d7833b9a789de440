// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedures.h"

#include "core/base/common_options.h"
#include "core/base/output_guard.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/convert/following.h"
#include "core/convert/recipe_file.h"
#include "core/image/warp.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/filter_dialog.h"
#include "plugin/jobs/choosing.h"
#include "plugin/jobs/filter.h"
#include "plugin/layers/earlier.h"
#include "plugin/layers/remembered_faces.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

class FilterRun : public Run {
 public:
  explicit FilterRun(Direction direction) : chosen_{direction} {}

  OptionTable arguments() override { return {model_option(chosen_.model)}; }

  OptionTable options() override {
    const OptionTable afresh = {
        {.name = "afresh",
         .label = N_("Afresh"),
         .help = N_("When a group is drawn again, take the defaults for the options that are not "
                    "given, and not the group's own"),
         .field = field(afresh_),
         .tier = Tier::kOwn,
         .lifetime = Lifetime::kOneRun}};
    OptionTable retouching = option_table(retouching_);
    if (chosen_.direction == Direction::kToPhoto)
      retouching = {find_option(retouching, "keep-photo")};
    return option_table(chosen_.options, chosen_.direction) + retouching + option_table(recipes_) +
           afresh + OptionTable{force_option(force_), threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    const std::future<void> networks = load_networks_meanwhile();
    if (!recipes_.save.empty())
      OutputGuard(files_named_by(chosen_.options), force_).claim(recipes_.save);
    Sitter sitter = read_sitter(call, chosen_.direction);
    start_from_earlier(call, sitter);
    if (call.interactive()) {
      run_filter_dialog(call, sitter.source, chosen_, confining(sitter));
      if (sitter.earlier == kNoItem) remember_faces(call);
      // GIMP stays usable while the dialog is open, so the layers are read afresh.
      Recipe shown = chosen_;
      shown.picture = sitter.source.picture.size();
      shown.fingerprint = fingerprint_of(sitter.source.picture);
      const cv::Point corner = sitter.source.bounds.tl();
      sitter = read_sitter(call, chosen_.direction);
      chosen_.options = without_corrections(chosen_.options);
      follow(shown, sitter.source, {shifting(corner - sitter.source.bounds.tl())});
    }
    Recipe made = chosen_;
    made.options = confining(sitter)(chosen_.options);
    const Item group = convert_layer(call, sitter, made, retouching_);
    if (!recipes_.save.empty()) write_file(recipes_.save, recipe_text(made), {.replace = force_});
    if (call.mode != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
    return {LayerValue{group}};
  }

 private:
  void follow(const Recipe& recipe, const Source& source, const std::vector<cv::Matx23d>& hints) {
    const Followed followed = with_corrections(chosen_.options, recipe, source.picture, hints);
    chosen_.options = followed.options;
    if (!followed.note.empty()) gimp_message(followed.note.c_str());
  }

  // A recipe that is named takes the place of the group's own.
  void start_from_earlier(const Call& call, const Sitter& sitter) {
    if (!recipes_.read.empty()) {
      const Recipe named = read_recipe(recipes_.read, chosen_.direction);
      take_look_of(named, call.mode, chosen_);
      follow(named, sitter.source, {});
    } else if (sitter.earlier != kNoItem && !afresh_) {
      const Recipe own = recipe_of(sitter.earlier);
      take_look_of(own, call.mode, chosen_);
      follow(own, sitter.source, sitter.hints);
    } else if (call.mode != GIMP_RUN_NONINTERACTIVE) {
      recall_faces(call);
      chosen_.options.photo.caption |=
          call.interactive() && chosen_.direction == Direction::kToPhoto;
    }
    // Colour that was chosen for another image cannot be had in a grey one.
    for (const Option& option : call.settings.table()) {
      if (option.needs_colour && sitter.source.grey && call.mode != GIMP_RUN_NONINTERACTIVE)
        option.set(option.default_value());
    }
  }

  // When a group is drawn again, a selection says where the changed controls apply.
  [[nodiscard]] Confining confining(const Sitter& sitter) const {
    if (sitter.earlier == kNoItem || afresh_) return std::identity();
    return [before = recipe_of(sitter.earlier),
            within = selected_in(sitter.earlier, sitter.source)](const ConvertOptions& options) {
      return confined(options, before.options, within, before.direction);
    };
  }

  Recipe chosen_;
  RetouchingOptions retouching_;
  RecipeFiles recipes_;
  bool afresh_ = false;
  bool force_ = false;
  int threads_ = 0;
};

}  // namespace

Procedure filter_procedure(Direction direction) {
  const auto new_run = [direction] { return std::make_unique<FilterRun>(direction); };
  const Returned group = {"group", N_("The layer group"), LayerValue()};
  if (direction == Direction::kToSketch) {
    return {"plug-in-facesketch-sketch",
            N_("Photo to _Sketch..."),
            N_("Draw the people in a photo in pencil, ink, watercolour or another medium"),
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
