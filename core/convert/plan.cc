// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/plan.h"

#include "core/base/error.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/image/formats.h"

namespace facesketch {

namespace fs = std::filesystem;

Plan plan_batch(const std::vector<fs::path>& inputs, const BatchOptions& options) {
  std::error_code missing;
  const bool one_file =
      has_picture_extension(options.output) && !fs::is_directory(options.output, missing);
  const FoundPictures found = find_pictures(inputs, options.output);
  if (found.pictures.empty() && found.left_out.empty()) {
    throw Error(Fault::kUnsuited,
                found.passed_over.empty()
                    ? format(_("There is no picture in “%s”."), display_name(inputs.at(0)).c_str())
                    : found.passed_over.front().reason);
  }
  if (one_file && found.pictures.size() > 1) {
    throw Error(Fault::kUsage,
                format(_("Several pictures cannot go into the one file “%s”. Name a folder."),
                       display_name(options.output).c_str()));
  }

  std::vector<fs::path> sources = options.other_inputs;
  for (const FoundPicture& picture : found.pictures) sources.push_back(picture.path);
  OutputGuard guard(sources, options.force);
  Plan plan{{}, found.left_out, found.passed_over, {.replace = options.force}, options.recipe};
  if (!options.recipe.empty()) guard.claim(options.recipe);
  for (const auto& [input, relative] : found.pictures) {
    Job job{input, options.output, {}};
    if (!one_file) job.output /= fs::path(relative).replace_extension(options.extension);
    for (const std::string& side : options.sides)
      job.sides[side] = fs::path(job.output).replace_extension(format(".%s.png", side.c_str()));
    try {
      guard.claim(job.output);
      for (const auto& [side, file] : job.sides) guard.claim(file);
      plan.jobs.push_back(job);
    } catch (const Error& error) {
      plan.refused.push_back(failure_of(input, error.what()));
    }
  }
  return plan;
}

}  // namespace facesketch
