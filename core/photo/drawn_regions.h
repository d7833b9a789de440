// SPDX-License-Identifier: GPL-3.0-or-later
// What each part of a drawn head is. Paper has no colour to tell skin from cloth, so place counts
// for more than in a photo.
#pragma once

#include "core/subject/scene.h"

namespace facesketch {

// Corrects the scene's regions for each face, and adds to its mask a neck and shoulders.
void correct_drawn_regions(Scene& scene);

}  // namespace facesketch
