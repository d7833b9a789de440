// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedures.h"

#include "core/base/common_options.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "plugin/dialogs/train_dialog.h"
#include "plugin/jobs/train.h"

namespace facesketch::plugin {
namespace {

class TrainRun : public Run {
 public:
  OptionTable arguments() override {
    return {{.name = "pairs",
             .label = N_("Pairs _folder"),
             .help = N_("A folder that holds the folders “photos” and “sketches”, with each "
                        "sketch named like its photo; or only drawings"),
             .field = field(settings_.pairs),
             .tier = Tier::kOwn},
            {.name = "output",
             .label = N_("Model file"),
             .help = N_("The model file to write; leave it empty to add to the list of styles"),
             .field = field(settings_.output),
             .tier = Tier::kOwn}};
  }

  OptionTable options() override {
    const OptionTable own = {
        {.name = "name",
         .label = N_("St_yle name"),
         .help = N_("The name in the list of styles; if it is empty, that of the pairs folder"),
         .field = field(settings_.name),
         .tier = Tier::kOwn},
        force_option(settings_.force)};
    return own + option_table(settings_.options) + OptionTable{threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    if (call.interactive()) return {utf8_name(run_train_dialog(call, settings_))};
    require(settings_.pairs, "pairs");
    const TrainedStyle style =
        train_style(find_pairs({settings_.pairs}), settings_, gimp_progress(_("Train a Style")));
    tell_left_out(style.left_out);
    return {utf8_name(style.file)};
  }

 private:
  TrainSettings settings_;
  int threads_ = 0;
};

}  // namespace

Procedure train_procedure() {
  return {"plug-in-facesketch-train",
          N_("_Train a Style..."),
          N_("Learn a drawing style from photos and the sketches drawn from them"),
          N_("Trains one model for both directions and for searching. Unless it is shareable, the "
             "model holds pictures of the sitters. Files that are left out are named in a "
             "message."),
          false,
          {{"model", N_("The model file that was written"), std::string()}},
          [] { return std::make_unique<TrainRun>(); }};
}

}  // namespace facesketch::plugin
