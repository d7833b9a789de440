// SPDX-License-Identifier: GPL-3.0-or-later
// The facesketch command.
#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "core/base/error.h"
#include "core/base/failure.h"
#include "core/base/installation.h"
#include "core/base/text.h"

namespace facesketch::cli {
namespace {

constexpr std::array kCommands = {
    Command{"sketch", "IMAGE... -o OUT",
            N_("Draw photos in pencil, ink, watercolour or another medium."), run_sketch},
    Command{"photo", "IMAGE... -o OUT", N_("Make synthetic photos from sketches."), run_photo},
    Command{"revise", "IMAGE... -o OUT", N_("Change or age the face in a drawing or a photo."),
            run_revise},
    Command{"train", "PAIRS... -o MODEL.fsm",
            N_("Learn a style from folders that hold “photos” and “sketches”."), run_train},
    Command{"index", "FOLDER... -o GALLERY.fsi", N_("Prepare a photo gallery for searching."),
            run_index},
    Command{"search", "SKETCH... --index GALLERY.fsi",
            N_("Rank a gallery’s photos against sketches."), run_search},
    Command{"info", "FILE", N_("Describe a model or an index."), run_info},
};

Exit dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    std::fputs(general_help(kCommands).c_str(), stderr);
    return Exit::kUsage;
  }
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    print(general_help(kCommands));
    return Exit::kDone;
  }
  if (name == "--version") {
    print("facesketch " FACESKETCH_VERSION "\n");
    return Exit::kDone;
  }
  const auto* command = std::ranges::find(kCommands, name, &Command::name);
  if (command == kCommands.end()) {
    throw Error(
        Fault::kUsage,
        format(_("There is no command “%s”. “facesketch --help” lists them."), name.c_str()));
  }
  return command->run({*command, {words.begin() + 1, words.end()}});
}

Exit run(const std::vector<std::string>& words) {
  try {
    return dispatch(words);
  } catch (const HelpShown&) {
    return Exit::kDone;
  } catch (const Error& error) {
    tell(error.what());
    return error.fault() == Fault::kUsage ? Exit::kUsage : Exit::kFailed;
  } catch (const std::exception& failure) {
    tell(as_error(failure).what());
    return Exit::kFailed;
  }
}

}  // namespace
}  // namespace facesketch::cli

int main(int argc, char** argv) {
  using namespace facesketch;
  std::setlocale(LC_ALL, "");
  start_program(argv[0]);
  cli::Exit status = cli::run({argv + 1, argv + argc});
  cli::clear_progress();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    cli::tell(format(_("Cannot write the standard output: %s."), g_strerror(errno)));
    status = cli::Exit::kFailed;
  }
  return static_cast<int>(status);
}
