// SPDX-License-Identifier: GPL-3.0-or-later
// Giving a style the marks of its artist's drawings.
#pragma once

#include "core/base/progress.h"
#include "core/image/folder.h"
#include "core/model/model.h"
#include "core/training/train_options.h"

namespace facesketch {

// Sets the nearest medium and, unless it is to be `shareable`, the specimen, from a few of the
// files. Adds those that it tried in vain to `left_out`, and returns how many it used.
int fit_marks(std::vector<std::filesystem::path> drawings, bool shareable, Model& model,
              std::vector<LeftOut>& left_out, const Progress& progress);

// The starter's estimate with those marks. Throws if no drawing can be used.
Model style_from_drawings(const std::vector<std::filesystem::path>& drawings, TrainOptions options,
                          std::vector<LeftOut>& left_out, const Progress& progress);

}  // namespace facesketch
