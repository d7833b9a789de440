// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/procedures.h"

#include "core/base/common_options.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/convert/recipe_file.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/batch_dialog.h"
#include "plugin/jobs/batch.h"
#include "plugin/jobs/choosing.h"

namespace facesketch::plugin {
namespace {

class BatchRun : public Run {
 public:
  OptionTable arguments() override {
    return {{.name = "input",
             .label = N_("_From folder"),
             .help = N_("The folder of pictures to convert, with its subfolders"),
             .field = field(settings_.input),
             .tier = Tier::kOwn},
            {.name = "output",
             .label = N_("_Into folder"),
             .help = N_("The folder for the results, which keep their pictures' names"),
             .field = field(settings_.output),
             .tier = Tier::kOwn},
            model_option(settings_.filter.model)};
  }

  OptionTable options() override {
    const OptionTable own = {
        {.name = "direction",
         .label = N_("_Make"),
         .help = N_("Whether to make sketches from photos or synthetic photos from sketches"),
         .field = field(settings_.filter.direction),
         .choices = {{"sketch", N_("Sketches from photos")},
                     {"photo", N_("Synthetic photos from sketches")}},
         .tier = Tier::kOwn},
        {.name = "format",
         .label = N_("File type"),
         .help = N_("The format of the results. Only XCF keeps the layers"),
         .field = field(settings_.format),
         .choices = {{"png", "PNG"},
                     {"jpeg", "JPEG"},
                     {"xcf", N_("XCF with layers")},
                     {"svg", N_("SVG of the strokes")}},
         .tier = Tier::kOwn},
        force_option(settings_.force)};
    return own + option_table(settings_.filter.options) +
           OptionTable{find_option(option_table(recipes_), "recipe")} +
           OptionTable{threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    if (!recipes_.read.empty()) {
      settings_.earlier = read_recipe(recipes_.read, settings_.filter.direction);
      take_look_of(settings_.earlier, call.mode, settings_.filter);
    }
    const BatchSummary summary =
        call.interactive() ? run_batch_dialog(call, settings_)
                           : convert_folder(settings_, gimp_progress(_("Convert a Folder")));
    if (!call.interactive()) {
      tell_left_out(summary.notes);
      tell_left_out(summary.failed);
    }
    return {summary.done, static_cast<int>(summary.failed.size())};
  }

 private:
  BatchSettings settings_;
  RecipeFiles recipes_;
  int threads_ = 0;
};

}  // namespace

Procedure batch_procedure() {
  return {
      "plug-in-facesketch-batch",
      N_("_Convert a Folder..."),
      N_("Convert every picture in a folder"),
      N_("Makes a sketch or a synthetic photo of each picture, as a PNG, SVG, JPEG or layered XCF "
         "file. A picture that fails is named in a message, and the others are still done."),
      false,
      {{"done", N_("How many pictures were converted"), 0},
       {"failed", N_("How many pictures could not be converted"), 0}},
      [] { return std::make_unique<BatchRun>(); }};
}

}  // namespace facesketch::plugin
