// SPDX-License-Identifier: GPL-3.0-or-later
// Revising picture files, going on past those that fail.
#pragma once

#include "core/convert/batch.h"
#include "core/revise/revision.h"

namespace facesketch::revise {

struct FileRequest {
  std::vector<std::filesystem::path> inputs;
  BatchOptions batch;
  ReviseOptions options;
  std::string model;  // the style of an average face
};

// A result has its input's size and resolution, and is labelled as altered. Only a drawing may go
// into a format that holds no label.
BatchSummary revise_files(const FileRequest& request, const Progress& progress = {});

}  // namespace facesketch::revise
