// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/command.h"

#include "cli/help.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/convert/batch.h"

namespace facesketch::cli {

std::vector<std::filesystem::path> Invocation::parse(const OptionTable& table,
                                                     const OptionTable& unlisted) const {
  std::vector<std::filesystem::path> inputs = parse_without_inputs(table, unlisted);
  require_inputs(inputs);
  return inputs;
}

void Invocation::require_inputs(const std::vector<std::filesystem::path>& inputs) const {
  if (!inputs.empty()) return;
  throw Error(Fault::kUsage, format(_("No input was named. Usage: facesketch %s %s"), command.name,
                                    command.usage));
}

std::vector<std::filesystem::path> Invocation::parse_without_inputs(
    const OptionTable& table, const OptionTable& unlisted) const {
  int threads = 0;
  bool help = false;
  const OptionTable all = table + OptionTable{threads_option(threads),
                                              {.name = "help",
                                               .label = "",
                                               .help = N_("Show this help"),
                                               .field = field(help),
                                               .letter = 'h'}};
  const std::vector<std::string> rest = parse_arguments(all + unlisted, arguments);
  if (help) {
    print(command_help(command, all));
    throw HelpShown();
  }
  set_threads(threads);
  return {rest.begin(), rest.end()};
}

Option output_option(std::string& path, const char* placeholder, const char* help) {
  return {.name = "output",
          .label = "",
          .help = help,
          .field = field(path),
          .placeholder = placeholder,
          .letter = 'o'};
}

Option model_option(std::string& path) {
  return {.name = "model",
          .label = "",
          .help = N_("The style to use, in place of the starter model"),
          .field = field(path),
          .placeholder = "MODEL.fsm"};
}

OptionTable picture_options(std::string& output, std::string& model, int& picture_format,
                            const std::vector<Choice>& others) {
  std::vector<Choice> formats = {{"png", "PNG"}, {"jpeg", "JPEG"}};
  formats.insert(formats.end(), others.begin(), others.end());
  return {output_option(output, "OUT",
                        N_("A picture file, or else a folder that gets STEM.png for each input")),
          model_option(model),
          {.name = "format",
           .label = "",
           .help = N_("The format of the pictures in an output folder"),
           .field = field(picture_format),
           .choices = formats}};
}

void require(const std::string& value, const char* option) {
  if (value.empty()) throw Error(Fault::kUsage, format(_("The option %s is required."), option));
}

Exit tell_summary(const BatchSummary& summary) {
  tell(summary.notes);
  tell(summary.failed);
  const int failed = static_cast<int>(summary.failed.size());
  if (summary.done + failed > 1) tell(format(_("%d done, %d failed."), summary.done, failed));
  return failed == 0 ? Exit::kDone : Exit::kFailed;
}

}  // namespace facesketch::cli
