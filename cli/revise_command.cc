// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch revise.
#include <array>

#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/text.h"
#include "core/revise/files.h"

namespace facesketch::cli {

Exit run_revise(const Invocation& invocation) {
  std::string output;
  int picture_format = 0;
  revise::FileRequest request;
  const OptionTable files =
      picture_options(output, request.model, picture_format, {{"gif", "GIF"}}) +
      OptionTable{force_option(request.batch.force)};
  request.inputs = invocation.parse_without_inputs(files + option_table(request.options));
  if (!request.options.origin.start) invocation.require_inputs(request.inputs);
  require(output, "-o");
  request.batch.output = output;
  request.batch.extension = std::array{".png", ".jpg", ".gif"}.at(picture_format);

  const revise::Revision& revision = request.options.revision;
  if (revision.age_to > 0 && revision.age_from == 0 && !request.options.origin.start) {
    tell(format(_("The age in the picture is taken to be %d. Give it with --age-from."),
                revise::kUsualAge));
  }
  return tell_summary(revise::revise_files(request, terminal_progress()));
}

}  // namespace facesketch::cli
