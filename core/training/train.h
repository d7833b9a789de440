// SPDX-License-Identifier: GPL-3.0-or-later
// Training a model.
#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/training/pairs_loading.h"
#include "core/training/train_options.h"

namespace facesketch {

// The same pairs and options give the same model, whatever the number of threads.
Model train(const TrainingSet& set, const TrainOptions& options, const Progress& progress = {});

}  // namespace facesketch
