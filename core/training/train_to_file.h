// SPDX-License-Identifier: GPL-3.0-or-later
// The whole job of training, from the pairs found to the saved model.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/training/pairs.h"
#include "core/training/train_options.h"

namespace facesketch {

// Checks first that `output` may and can be written. `on_unusable` hears of the paired pictures
// that are unreadable or have no face, before the long part starts.
Model train_to_file(const FoundPairs& found, const TrainOptions& options,
                    const std::filesystem::path& output, bool force, const Progress& progress,
                    const std::function<void(const std::vector<LeftOut>&)>& on_unusable);

}  // namespace facesketch
