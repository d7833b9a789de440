// SPDX-License-Identifier: GPL-3.0-or-later
// The dialog of Train a Style.
#pragma once

#include "plugin/call/call.h"
#include "plugin/jobs/train.h"

namespace facesketch::plugin {

// Trains with the settings that the user makes, and returns the model file. Throws
// Fault::kCancelled if it is closed first.
std::filesystem::path run_train_dialog(const Call& call, TrainSettings& train);

}  // namespace facesketch::plugin
