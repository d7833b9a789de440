// SPDX-License-Identifier: GPL-3.0-or-later
// What users may set when converting. Each option is declared once, in a table.
#pragma once

#include <filesystem>

#include "core/convert/page.h"
#include "core/marks/sketch_options.h"
#include "core/model/parameters.h"
#include "core/photo/photo_options.h"
#include "core/subject/face_choice.h"

namespace facesketch {

// Options that differ within a part of the picture.
struct LocalChange {
  std::string options;                            // of local_options, as parse_options reads them
  std::vector<std::vector<cv::Point2f>> outline;  // in pixels; a ring within a ring is a hole
  float feather = 0;                              // the sigma of its edge
  bool operator==(const LocalChange&) const = default;
};

inline constexpr size_t kMostLocalChanges = 12;

struct ConvertOptions {
  double detail = 1;
  PageOptions page{};
  SketchOptions sketch{};
  PhotoOptions photo{};
  FaceChoice faces{};
  Tuning tuning{};
  std::vector<LocalChange> local{};  // each over those before it
  bool operator==(const ConvertOptions&) const = default;
};

OptionTable option_table(ConvertOptions& options);

// Without the options that have no effect in this direction.
OptionTable option_table(ConvertOptions& options, Direction direction);

// Those that can differ from place to place.
OptionTable local_options(ConvertOptions& options, Direction direction);

std::vector<std::filesystem::path> files_named_by(ConvertOptions options);

}  // namespace facesketch
