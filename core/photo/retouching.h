// SPDX-License-Identifier: GPL-3.0-or-later
// Changes to the shade that the network gave a face.
#pragma once

#include "core/photo/palette.h"

namespace facesketch {

// The network makes a face more usual than it was drawn. This puts some of the drawing's own
// shading back: `strength` is 0 for none, and 1 for the default.
void restore_likeness(const Plate& plate, const Palette& palette, double strength,
                      Negative& negative);

// A few bold marks on bare skin are a mole, a scar or a tattoo, and are kept stroke for stroke.
// Many are only hatching.
void keep_skin_marks(const Plate& plate, const Palette& palette, Negative& negative);

// Trained on light from every side, the network lights a head from none, which looks painted. This
// deepens what form it gave, and rounds the skin off towards its edges.
void deepen_form(const Palette& palette, Negative& negative);

// The network finds the irises but leaves them glassy. Each gets a pupil, a rim and a glint.
void add_pupils(const Plate& plate, Negative& negative);

// The cheeks are given the described colour. If they were left in a drawn shadow, the rest of the
// face would come out far too light.
void even_out_skin(const Plate& plate, Negative& negative);

// Skin is less vivid in its highlights and its creases than in between.
void temper_hues(Negative& negative);

}  // namespace facesketch
