// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch train.
#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/text.h"
#include "core/training/train_to_file.h"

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
  // A photo that is not drawn yet is no failure; a pair that cannot be used is one.
  Exit status = Exit::kDone;
  const Model model = train_to_file(found, options, output, force, terminal_progress(),
                                    [&](const std::vector<LeftOut>& unusable) {
                                      tell(unusable);
                                      if (!unusable.empty()) status = Exit::kFailed;
                                    });
  tell(model.lone_drawings > 0
           ? format(_("Wrote “%s”. Drawings used, with no photos: %d."),
                    display_name(output).c_str(), model.lone_drawings)
           : format(_("Wrote “%s”. Pairs used: %d."), display_name(output).c_str(), model.pairs));
  if (model.holds_pictures()) {
    tell(_("It holds pictures of the sitters. To pass a style on, train it with --shareable."));
  }
  return status;
}

}  // namespace facesketch::cli
