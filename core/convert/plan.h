// SPDX-License-Identifier: GPL-3.0-or-later
// Deciding which file each picture of a batch becomes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/base/safe_write.h"
#include "core/image/folder.h"

namespace facesketch {

struct BatchOptions {
  std::filesystem::path output;      // a folder, or with a picture's extension the one result
  std::string extension = ".png";    // of the results in a folder
  std::vector<std::string> sides{};  // each is also written, as STEM.SIDE.png
  std::filesystem::path recipe{};    // to be written, if any
  bool force = false;                // replace existing files
  std::vector<std::filesystem::path> other_inputs{};  // such as the mask: never replaced either
};

struct Job {
  std::filesystem::path input;
  std::filesystem::path output;
  std::map<std::string, std::filesystem::path> sides{};
};

struct Plan {
  std::vector<Job> jobs;
  std::vector<LeftOut> refused;
  std::vector<LeftOut> passed_over;  // no failure: see FoundPictures
  WriteRules rules;
  std::filesystem::path recipe{};
};

// Subfolders of an input folder are repeated in the output folder. Nothing is written yet. Throws
// if there is no picture, or if several would go into one named file.
Plan plan_batch(const std::vector<std::filesystem::path>& inputs, const BatchOptions& options);

}  // namespace facesketch
