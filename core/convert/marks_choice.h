// SPDX-License-Identifier: GPL-3.0-or-later
// Whether a sketch gets planned strokes or the marks of a drawing.
#pragma once

#include "core/marks/hand.h"
#include "core/marks/sketch_options.h"
#include "core/specimen/library.h"

namespace facesketch {

// The marks to copy: those of the drawing that the options name, or those that the style holds,
// unless an option asks for strokes. Null for strokes. Throws Fault::kUsage for options that do
// not go together.
std::shared_ptr<const MarkLibrary> marks_to_copy(const Model& model, const SketchOptions& options);

// Whether the option has any effect, given the others.
bool applies(const Option& option, const SketchOptions& options, bool starter);

// The same options, but for planned strokes whatever the style.
SketchOptions with_strokes(const Model& model, SketchOptions options);

Hand hand_for(const Model& model, const SketchOptions& options, double detail);

}  // namespace facesketch
