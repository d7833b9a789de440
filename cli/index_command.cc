// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch index.
#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/error.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/image/formats.h"
#include "core/model/model_file.h"
#include "core/search/indexing.h"

namespace facesketch::cli {

Exit run_index(const Invocation& invocation) {
  std::string output;
  std::string model_file;
  bool force = false;
  IndexOptions options;
  const std::vector<std::filesystem::path> inputs =
      invocation.parse(OptionTable{output_option(output, "GALLERY.fsi",
                                                 N_("The index to write or bring up to date")),
                                   model_option(model_file), force_option(force)} +
                       option_table(options));
  require(output, "-o");
  if (has_picture_extension(output)) {
    throw Error(Fault::kUsage, format(_("“%s” is the name of a picture. An index ends in .fsi."),
                                      display_name(output).c_str()));
  }
  std::vector<std::filesystem::path> kept = inputs;
  if (!model_file.empty()) kept.emplace_back(model_file);
  OutputGuard(kept, true).claim(output);

  const IndexSummary summary =
      update_index(output, inputs, read_model(model_file), options,
                   force ? IfUnsuited::kReplace : IfUnsuited::kRefuse, terminal_progress());
  tell(summary.passed_over);
  tell(summary.skipped);
  tell(format(_("Wrote “%s”. Faces: %d. Pictures examined: %d, unchanged: %d, removed: %d, "
                "skipped: %d."),
              display_name(output).c_str(), summary.faces, summary.examined, summary.unchanged,
              summary.removed, static_cast<int>(summary.skipped.size())));
  return summary.skipped.empty() ? Exit::kDone : Exit::kFailed;
}

}  // namespace facesketch::cli
