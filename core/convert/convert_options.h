// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set when converting. Each option is declared once, in a table.
#pragma once

#include "core/convert/page.h"
#include "core/marks/sketch_options.h"
#include "core/model/parameters.h"
#include "core/photo/photo_options.h"
#include "core/subject/face_choice.h"

#include <filesystem>

namespace facesketch {

struct ConvertOptions {
  double detail = 1;
  PageOptions page{};
  SketchOptions sketch{};
  PhotoOptions photo{};
  FaceChoice faces{};
  Tuning tuning{};
  bool operator==(const ConvertOptions&) const = default;
};

OptionTable option_table(ConvertOptions& options);

// Without the options that have no effect in this direction.
OptionTable option_table(ConvertOptions& options, Direction direction);

std::vector<std::filesystem::path> files_named_by(ConvertOptions options);

}  // namespace facesketch
