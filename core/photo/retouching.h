// SPDX-License-Identifier: GPL-3.0-or-later
// Changes to what the network made of a face.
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

// Lines in a drawing are darker than a photo's creases, and the paper beside them is lighter than
// its skin. The network keeps some of both.
void soften_strokes(const Plate& plate, Negative& negative);

// Artists leave the lips as bare paper within their outline, which passes for teeth.
void fill_lips(const Plate& plate, Negative& negative);

// Hair that is drawn ends at a line, and hair in a photo in wisps.
void fray_hair(Negative& negative);

// The network finds the irises but leaves them glassy. Each gets a pupil, a rim and a glint.
void add_pupils(const Plate& plate, Negative& negative);

// The cheeks are given the described colour. If they were left in a drawn shadow, the rest of the
// face would come out far too light.
void even_out_skin(const Plate& plate, Negative& negative);

// The network gives skin the mean of all its hues, as paint has. Skin is blotchy, and less vivid in
// its highlights and its creases than in between.
void mottle_skin(Negative& negative);

}  // namespace facesketch
