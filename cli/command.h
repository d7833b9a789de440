// SPDX-License-Identifier: GPL-3.0-or-later
// The subcommands of facesketch, and what they share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/option.h"

namespace facesketch {
struct BatchSummary;
}

namespace facesketch::cli {

enum class Exit { kDone = 0, kFailed = 1, kUsage = 2 };

struct Invocation;

// `run` may throw: main prints the message, and exits with kUsage or kFailed as the fault has it.
struct Command {
  const char* name;
  const char* usage;    // what follows the name, such as "FILE..."
  const char* summary;  // marked with N_()
  Exit (*run)(const Invocation&);
};

// Thrown once --help has been answered.
struct HelpShown {};

struct Invocation {
  const Command& command;
  std::vector<std::string> arguments;

  // Sets the table's variables, acts on --threads and --help, and returns the other arguments, of
  // which there is at least one. The `unlisted` options are accepted too, but not shown in the
  // help.
  [[nodiscard]] std::vector<std::filesystem::path> parse(const OptionTable& table,
                                                         const OptionTable& unlisted = {}) const;

  // The two halves of that, for a command that may have no input.
  [[nodiscard]] std::vector<std::filesystem::path> parse_without_inputs(
      const OptionTable& table, const OptionTable& unlisted = {}) const;
  void require_inputs(const std::vector<std::filesystem::path>& inputs) const;
};

// Options that several commands have. `help` is marked with N_().
Option output_option(std::string& path, const char* placeholder, const char* help);
Option model_option(std::string& path);

// --output, --model and --format of a command that writes pictures. `picture_format` is 0 for PNG,
// 1 for JPEG, and counts on through the `others`.
OptionTable picture_options(std::string& output, std::string& model, int& picture_format,
                            const std::vector<Choice>& others);

// Throws Fault::kUsage if the option was not given.
void require(const std::string& value, const char* option);

// Its notes and failures, and the count if there were several files.
Exit tell_summary(const BatchSummary& summary);

Exit run_sketch(const Invocation& invocation);
Exit run_photo(const Invocation& invocation);
Exit run_revise(const Invocation& invocation);
Exit run_train(const Invocation& invocation);
Exit run_index(const Invocation& invocation);
Exit run_search(const Invocation& invocation);
Exit run_info(const Invocation& invocation);

}  // namespace facesketch::cli
