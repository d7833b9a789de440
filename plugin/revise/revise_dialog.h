// SPDX-License-Identifier: GPL-3.0-or-later
// The interview: scales, variations and history beside one preview.
#pragma once

#include "plugin/revise/versions.h"

namespace facesketch::plugin {

// The call's settings are tied to `options` and `about`. Returns once OK has kept the last version.
// Versions that were kept before Cancel stay.
void run_revise_dialog(const Call& call, Versions& versions, revise::ReviseOptions& options,
                       const CaseOptions& about);

}  // namespace facesketch::plugin
