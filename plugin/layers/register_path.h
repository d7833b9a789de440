// SPDX-License-Identifier: GPL-3.0-or-later
// Knowing where something has gone. GIMP flips, turns, scales and crops an image's paths with it,
// so a hidden one through three corners keeps the register.
#pragma once

#include <optional>
#include <string>

#include "plugin/call/owned.h"

namespace facesketch::plugin {

// Returns the path's name. It takes the place of the one that is named `earlier`, if there is one.
std::string add_register(Image image, const cv::Matx23d& image_from_picture, cv::Size picture,
                         const std::string& earlier);

void remove_register(Image image, const std::string& name);

// Where the pixels of that picture lie now; none if the path is gone or has been edited.
std::optional<cv::Matx23d> read_register(Image image, const std::string& name, cv::Size picture);

}  // namespace facesketch::plugin
