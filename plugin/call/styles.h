// SPDX-License-Identifier: GPL-3.0-or-later
// Styles: the models that the dialogs offer.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/option.h"
#include "core/estimate/synthesiser.h"

namespace facesketch::plugin {

// The user's own styles live here, outside GIMP's profile, so they serve every version of GIMP.
std::filesystem::path styles_folder();

// The models in styles_folder(), by name.
std::vector<std::filesystem::path> own_styles();

// The argument that names a model file; the empty text is the starter model.
Option model_option(std::string& model);

std::shared_ptr<const Synthesiser> load_style(const std::string& model, Direction direction);

}  // namespace facesketch::plugin
