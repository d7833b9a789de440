// SPDX-License-Identifier: GPL-3.0-or-later
// The dialog of Convert a Folder.
#pragma once

#include "plugin/call/call.h"
#include "plugin/jobs/batch.h"

namespace facesketch::plugin {

// Converts with the settings that the user makes. Throws Fault::kCancelled if it is closed first.
BatchSummary run_batch_dialog(const Call& call, const BatchSettings& batch);

}  // namespace facesketch::plugin
