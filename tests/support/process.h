// SPDX-License-Identifier: GPL-3.0-or-later
// Running programs from tests.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace facesketch {

struct Finished {
  int status = 0;  // the exit status, or minus the signal that ended it
  std::string out;
  std::string err;
};

// Runs `command` in `folder` with messages in English, and waits for it.
Finished run_program(const std::vector<std::string>& command,
                     const std::filesystem::path& folder = ".");

// Saves a picture as other programs do, with ImageMagick. `options` are split at spaces, and
// `coder` is a prefix such as "PNG8:".
void save_with_magick(const std::filesystem::path& source, const std::string& options,
                      const std::filesystem::path& target, const std::string& coder = {});

}  // namespace facesketch
