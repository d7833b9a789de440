// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch sketch and facesketch photo.
#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/text.h"
#include "core/convert/batch.h"
#include "core/model/model_file.h"

#include <array>

namespace facesketch::cli {
namespace {

enum class Format { kPng, kJpeg, kSvg };

struct ConvertRequest {
  std::string output;
  std::string model;
  Format format = Format::kPng;
  BatchOptions batch;
  ConvertOptions convert;
};

OptionTable file_options(ConvertRequest& request) {
  return {
      output_option(request.output, "OUT",
                    N_("A picture file, or else a folder that gets STEM.png for each input")),
      model_option(request.model),
      {.name = "format",
       .label = "",
       .help = N_("The format of the pictures in an output folder"),
       .field = field(request.format),
       .choices = {{"png", "PNG"}, {"jpeg", "JPEG"}, {"svg", "SVG"}}},
      {.name = "layers",
       .label = "",
       .help = N_("Also write each layer, as STEM.initial.png, STEM.detail.png and so on"),
       .field = field(request.batch.layers)},
      force_option(request.batch.force),
  };
}

Exit convert(const Invocation& invocation, Direction direction) {
  ConvertRequest request;
  // Both commands take the same options, so that one script can serve both directions.
  const OptionTable own = option_table(request.convert, direction);
  OptionTable idle = option_table(request.convert);
  std::erase_if(idle, [&](const Option& option) { return has_option(own, option.name); });
  const std::vector<std::filesystem::path> inputs =
      invocation.parse(file_options(request) + own, idle);
  require(request.output, "-o");
  for (const Option& option : idle) {
    if (option.value() != option.default_value()) {
      tell(format(_("The option “%s” has no effect on this command."), option.name));
    }
  }

  request.batch.other_inputs = files_named_by(request.convert);
  request.batch.output = request.output;
  request.batch.extension =
      std::array{".png", ".jpg", ".svg"}.at(static_cast<size_t>(request.format));
  const Plan plan = plan_batch(inputs, direction, request.batch);
  const BatchSummary summary =
      run_batch(plan, std::make_shared<Synthesiser>(read_model(request.model), direction),
                request.convert, terminal_progress());
  tell(summary.notes);
  tell(summary.failed);
  const int failed = static_cast<int>(summary.failed.size());
  if (summary.done + failed > 1) tell(format(_("%d done, %d failed."), summary.done, failed));
  return failed == 0 ? Exit::kDone : Exit::kFailed;
}

}  // namespace

Exit run_sketch(const Invocation& invocation) { return convert(invocation, Direction::kToSketch); }

Exit run_photo(const Invocation& invocation) { return convert(invocation, Direction::kToPhoto); }

}  // namespace facesketch::cli
