// SPDX-License-Identifier: GPL-3.0-or-later
// Photo to sketch and sketch to photo: the pipeline from a picture to its layers.
#pragma once

#include "core/convert/conversion.h"

namespace facesketch {

// A preview gives `stages` that remember: see StageCache.
Conversion convert(const Shared<Input>& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options, const Progress& progress, const Stages& stages,
                   Quality quality = Quality::kFinished);
Conversion convert(const Input& input, const Synthesiser& synthesiser,
                   const ConvertOptions& options = {}, const Progress& progress = {});

// The first stages alone, which succeed even if there is nobody to draw.
Shared<People> people_in(const Shared<Input>& input, const Synthesiser& synthesiser,
                         const ConvertOptions& options, const Stages& stages);

// Throws for options that no picture could be converted with.
void check_options(const Synthesiser& synthesiser, ConvertOptions options);

}  // namespace facesketch
