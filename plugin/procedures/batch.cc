// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/procedures/batch.h"

#include <array>

#include "core/base/error.h"
#include "core/base/option_table.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "plugin/dialogs/batch_dialog.h"
#include "plugin/layers/result.h"
#include "plugin/owned.h"
#include "plugin/styles.h"

namespace facesketch::plugin {
namespace {

namespace fs = std::filesystem;

// The file holds the group alone: whoever is given a drawing is not given the photo with it.
void save_xcf(const fs::path& file, WriteRules rules, const Converted& result,
              const Synthesiser& style, const ConvertOptions& options) {
  const cv::Size size = result.source.pixels.size();
  const ScratchImage image(size, GIMP_RGB, kEncoded8Bits);
  gimp_image_set_resolution(image.get(), result.source.resolution.across,
                            result.source.resolution.down);
  ResultGroup group(image.get(), {{}, size}, style.direction(), options.background, false);
  group.write(result.layers, {});
  group.insert_above(kNoItem, recipe(style.model(), options, result.faces));
  if (style.direction() == Direction::kToPhoto) {
    // GIMP's comments include the closing zero.
    const std::string label = std::string(kSyntheticLabel) + '\0';
    gimp_image_attach_parasite(
        image.get(), text_parasite("gimp-comment", GIMP_PARASITE_PERSISTENT, label).get());
  }
  const PendingFile pending(file, rules, ".xcf");
  if (!save_image(image.get(), fs::absolute(pending.temporary()).string())) {
    throw cannot_write(file, last_pdb_error());
  }
  pending.commit();
}

class BatchRun : public Run {
 public:
  OptionTable arguments() override {
    return {{.name = "input",
             .label = N_("_From folder"),
             .help = N_("The folder of pictures to convert, with its subfolders"),
             .field = field(settings_.input)},
            {.name = "output",
             .label = N_("_Into folder"),
             .help = N_("The folder for the results, which keep their pictures' names"),
             .field = field(settings_.output)},
            model_option(settings_.filter.model)};
  }

  OptionTable options() override {
    const OptionTable own = {
        {.name = "direction",
         .label = N_("_Make"),
         .help = N_("Whether to make sketches from photos or synthetic photos from sketches"),
         .field = field(settings_.filter.direction),
         .choices = {{"sketch", N_("Sketches from photos")},
                     {"photo", N_("Synthetic photos from sketches")}}},
        {.name = "format",
         .label = N_("File ty_pe"),
         .help = N_("The format of the results. Only XCF keeps the layers"),
         .field = field(settings_.format),
         .choices = {{"png", "PNG"}, {"jpeg", "JPEG"}, {"xcf", N_("XCF with layers")}}},
        force_option(settings_.force)};
    return own + option_table(settings_.filter.options) + threads_table(threads_);
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    const BatchSummary summary =
        call.interactive() ? run_batch_dialog(call, settings_)
                           : convert_folder(settings_, gimp_progress(_("Convert a Folder")));
    if (!call.interactive()) {
      tell_left_out(summary.passed_over);
      tell_left_out(summary.failed);
    }
    return {summary.done, static_cast<int>(summary.failed.size())};
  }

 private:
  BatchSettings settings_;
  int threads_ = 0;
};

}  // namespace

BatchSummary convert_folder(const BatchSettings& settings, const Progress& progress) {
  require(settings.input, "input");
  require(settings.output, "output");
  constexpr std::array kExtensions = {".png", ".jpg", ".xcf"};
  const FilterSettings& filter = settings.filter;
  const auto style = load_style(filter.model, filter.direction);
  // Once it exists, a folder with a name like a picture's is not taken for a file.
  prepare_folder(settings.output);
  const Plan plan = plan_batch({settings.input}, filter.direction,
                               {.output = settings.output,
                                .extension = kExtensions.at(static_cast<size_t>(settings.format)),
                                .force = settings.force});
  const ResultWriter write_xcf = [&](const Job& job, const Converted& result) {
    save_xcf(job.output, plan.rules, result, *style, filter.options);
  };
  return run_batch(plan, style, filter.options, progress,
                   settings.format == FileFormat::kXcf ? write_xcf : nullptr);
}

Procedure batch_procedure() {
  return {"plug-in-facesketch-batch",
          N_("_Convert a Folder..."),
          N_("Convert every picture in a folder"),
          N_("Makes a sketch or a synthetic photo of each picture, as a PNG, JPEG or layered XCF "
             "file. A picture that fails is named in a message, and the others are still done."),
          false,
          {{"done", N_("How many pictures were converted"), 0},
           {"failed", N_("How many pictures could not be converted"), 0}},
          [] { return std::make_unique<BatchRun>(); }};
}

}  // namespace facesketch::plugin
