// SPDX-License-Identifier: GPL-3.0-or-later
// The record of an interview, for a case file: every version on one page.
#pragma once

#include <filesystem>

#include "core/base/progress.h"
#include "core/image/html_page.h"
#include "core/revise/history.h"

namespace facesketch::revise {

struct Record {
  CaseOptions about;
  std::string source_name;
  cv::Mat3b source;
  std::vector<Version> versions;
  std::function<cv::Mat3b(size_t)> picture_of;  // a version as it is now, by its place in the list
  std::vector<std::string> unreadable{};        // why, for each version that is not in the list
};

// It says so where a version or the source is no longer what was kept, or a version is missing.
// Only its owner can read the file.
void write_record(const std::filesystem::path& path, const Record& record, bool replace,
                  const Progress& progress = {});

}  // namespace facesketch::revise
