// SPDX-License-Identifier: GPL-3.0-or-later
// One portrait from several photos.
#pragma once

#include "core/subject/input.h"

namespace facesketch {

// If two or more of the input's photos show people of their own, each is cut out and levelled by
// itself and laid over those below. Otherwise the input stays as it is.
Input arranged(Input input);

}  // namespace facesketch
