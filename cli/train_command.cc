// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch train.
#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/files.h"
#include "core/base/option_table.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/model/model_file.h"
#include "core/training/train.h"

namespace facesketch::cli {

Exit run_train(const Invocation& invocation) {
  std::string output;
  bool force = false;
  TrainOptions options;
  const std::vector<std::filesystem::path> folders = invocation.parse(
      OptionTable{output_option(output, "MODEL.fsm", N_("The model file to write")),
                  force_option(force)} +
      option_table(options));
  require(output, "-o");

  const FoundPairs found = find_pairs(folders);
  tell(found.left_out);
  std::vector<std::filesystem::path> inputs;
  for (const PairFiles& pair : found.pairs) inputs.insert(inputs.end(), {pair.photo, pair.sketch});
  for (const LeftOut& unpaired : found.left_out) inputs.push_back(unpaired.file);
  OutputGuard(inputs, force).claim(output);
  prepare_folder(std::filesystem::path(output).parent_path());

  const Progress progress = terminal_progress();
  const TrainingSet set = load_pairs(found.pairs, options.aligned, progress.part(0, 0.15));
  tell(set.left_out);
  const Model model = train(set, options, progress.part(0.15, 1));
  write_model(output, model);
  tell(format(_("Wrote “%s”. Pairs used: %d."), display_name(output).c_str(), model.pairs));
  if (!model.shareable) {
    tell(_("It holds pictures of the sitters. To pass a style on, train it with --shareable."));
  }
  // A photo that is not drawn yet is no failure; a pair that cannot be used is one.
  return set.left_out.empty() ? Exit::kDone : Exit::kFailed;
}

}  // namespace facesketch::cli
