// SPDX-License-Identifier: GPL-3.0-or-later
// Models on disk (.fsm).
#pragma once

#include <filesystem>

#include "core/model/model.h"

namespace facesketch {

// An empty path means the starter model.
Model read_model(const std::filesystem::path& path);

// A model that holds people's pictures is readable by its owner only.
void write_model(const std::filesystem::path& path, const Model& model, bool replace = true);

}  // namespace facesketch
