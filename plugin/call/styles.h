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

// The models in styles_folder(), by name.
std::vector<std::filesystem::path> own_styles();

// The argument that names a model file; the empty text is the starter model.
Option model_option(std::string& model);

std::shared_ptr<const Synthesiser> load_style(const std::string& model, Direction direction);

// Saves a copy of an open image's picture, for an option that takes a file.
std::filesystem::path keep_picture(const cv::Mat3b& picture, const std::string& name);

}  // namespace facesketch::plugin
