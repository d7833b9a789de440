// SPDX-License-Identifier: GPL-3.0-or-later
// The eyes or the face that the user pointed at are kept for that one layer until GIMP quits, so
// that Repeat uses them there and never on another picture.
#pragma once

#include "plugin/call/call.h"

namespace facesketch::plugin {

void remember_faces(const Call& call);
void recall_faces(const Call& call);

}  // namespace facesketch::plugin
