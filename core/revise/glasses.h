// SPDX-License-Identifier: GPL-3.0-or-later
// Glasses, which follow the head's pose but are never bent with the face.
#pragma once

#include "core/revise/glaze.h"

namespace facesketch::revise {

// On the sitter once their shape is `seen`.
Glaze worn_glasses(const Sitter& sitter, const Shape& seen, Glasses glasses);

}  // namespace facesketch::revise
