// SPDX-License-Identifier: GPL-3.0-or-later
// What the years do to skin and hair. The shape is reshape.h's.
#pragma once

#include "core/revise/glaze.h"

namespace facesketch::revise {

Glaze aged_skin(const Sitter& sitter, const Revision& revision);
Glaze aged_hair(const Sitter& sitter, const Revision& revision);

// The lines that an artist would add, in the face frame.
Strokes drawn_wrinkles(const Sitter& sitter, const Revision& revision);

// The share of hairs that are grey at an age, and of the others that turn between two ages.
float grey_at(int age);
float greying(const Revision& revision);

// Grey hair in this picture's light.
cv::Vec3f grey_hair(const Sitter& sitter);

}  // namespace facesketch::revise
