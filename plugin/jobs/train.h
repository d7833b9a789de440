// SPDX-License-Identifier: GPL-3.0-or-later
// The work of Train a Style.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/training/pairs.h"
#include "core/training/train_options.h"

namespace facesketch::plugin {

struct TrainSettings {
  std::string pairs;
  std::string output;
  std::string name;
  bool force = false;
  TrainOptions options;
};

// `output`, or else the place in the list of styles. Throws if the name cannot be a file's.
std::filesystem::path style_file(const TrainSettings& settings);

struct TrainedStyle {
  std::filesystem::path file;
  int pairs = 0;
  std::vector<LeftOut> left_out;
};

TrainedStyle train_style(const FoundPairs& found, const TrainSettings& settings,
                         const Progress& progress);

}  // namespace facesketch::plugin
