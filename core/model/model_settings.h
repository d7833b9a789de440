// SPDX-License-Identifier: GPL-3.0-or-later
// A model's single values in its file. Each is a text under its own name, so that more can be
// added.
#pragma once

#include "core/model/model.h"

namespace facesketch {

void store_settings(Model model, Archive& archive);

// Throws Fault::kDamaged if one is missing or out of range.
void load_settings(const Archive& archive, Model& model);

// Format 1 kept them by place, in four arrays.
void name_settings_of_format_1(Archive& archive);

}  // namespace facesketch
