// SPDX-License-Identifier: GPL-3.0-or-later
// The work of Convert a Folder.
#pragma once

#include <string>

#include "core/convert/batch.h"

namespace facesketch::plugin {

enum class FileFormat { kPng, kJpeg, kXcf, kSvg };

struct BatchSettings {
  std::string input;
  std::string output;
  Recipe filter;
  Recipe earlier;  // whose corrections are added where they fit
  FileFormat format = FileFormat::kPng;
  bool force = false;
};

BatchSummary convert_folder(const BatchSettings& settings, const Progress& progress);

}  // namespace facesketch::plugin
