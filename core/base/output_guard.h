// SPDX-License-Identifier: GPL-3.0-or-later
// The rule for every output: nothing is overwritten unasked, and an input never.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace facesketch {

class OutputGuard {
 public:
  // `force` allows existing files to be replaced.
  OutputGuard(const std::vector<std::filesystem::path>& inputs, bool force);

  // Throws Fault::kFile if `output` is an input, was claimed before, or exists without `force`.
  void claim(const std::filesystem::path& output);

 private:
  // By folded real path, since memory cards and other systems' disks ignore letter case.
  std::multimap<std::string, std::filesystem::path> inputs_;
  std::set<std::string> claimed_;
  bool force_;
};

}  // namespace facesketch
