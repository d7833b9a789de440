// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/output_guard.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

// Also what "new/../a.png" will name once the folder has been made.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real;
}

}  // namespace

OutputGuard::OutputGuard(const std::vector<fs::path>& inputs, bool force) : force_(force) {
  for (const fs::path& input : inputs) inputs_.emplace(folded(real_path(input).string()), input);
}

void OutputGuard::claim(const fs::path& output) {
  const fs::path real = real_path(output);
  const std::string key = folded(real.string());
  const std::string name = display_name(output);
  std::error_code missing;
  const auto [first, last] = inputs_.equal_range(key);
  if (std::any_of(first, last,
                  [&](const auto& input) { return fs::equivalent(input.second, real, missing); })) {
    throw Error(Fault::kFile,
                format(_("“%s” is an input, and inputs are never replaced. Choose another output."),
                       name.c_str()));
  }
  if (!claimed_.insert(key).second) {
    throw Error(
        Fault::kFile,
        format(_("“%s” is the output of another input with the same name. Rename one of them."),
               name.c_str()));
  }
  if (!force_ && (name_is_taken(output) || name_is_taken(real))) throw exists_already(output);
}

}  // namespace facesketch
