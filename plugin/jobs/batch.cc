// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/batch.h"

#include <array>

#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "plugin/call/call.h"
#include "plugin/call/owned.h"
#include "plugin/call/styles.h"
#include "plugin/layers/label.h"
#include "plugin/layers/result.h"

namespace facesketch::plugin {

namespace fs = std::filesystem;

namespace {

// The file holds the group alone: whoever is given a drawing is not given the photo with it.
void save_xcf(const fs::path& file, WriteRules rules, const Conversion& result,
              const Resolution& resolution, const Recipe& made) {
  const cv::Size size = result.page.size;
  const ScratchImage image(size, GIMP_RGB, kEncoded8Bits);
  gimp_image_set_resolution(image.get(), resolution.across, resolution.down);
  ResultGroup group(image.get(), {{}, size}, made.direction, made.options, false);
  group.fill(result, {});
  attach_text(group.insert_above(kNoItem), kRecipeParasite, recipe_text(made));
  if (made.direction == Direction::kToPhoto) label_image(image.get(), kSyntheticLabel);
  PendingFile pending(file, rules, ".xcf");
  if (!save_image(image.get(), fs::absolute(pending.temporary()).string())) {
    throw cannot_write(file, last_pdb_error());
  }
  pending.commit();
}

}  // namespace

BatchSummary convert_folder(const BatchSettings& settings, const Progress& progress) {
  require(settings.input, "input");
  require(settings.output, "output");
  constexpr std::array kExtensions = {".png", ".jpg", ".xcf", ".svg"};
  const Recipe& filter = settings.filter;
  const auto style = load_style(filter.model, filter.direction);
  // Once it exists, a folder with a name like a picture's is not taken for a file.
  prepare_folder(settings.output);
  const Plan plan = plan_batch({settings.input},
                               {.output = settings.output,
                                .extension = kExtensions.at(static_cast<size_t>(settings.format)),
                                .force = settings.force,
                                .other_inputs = files_named_by(filter.options)});
  const ResultWriter write_xcf = [&](const Job& job, const Conversion& result, const Recipe& made,
                                     const Resolution& resolution) {
    save_xcf(job.output, plan.rules, result, resolution, made);
  };
  return run_batch(plan, style, filter, settings.earlier, progress,
                   settings.format == FileFormat::kXcf ? write_xcf : nullptr);
}

}  // namespace facesketch::plugin
