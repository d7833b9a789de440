// SPDX-License-Identifier: GPL-3.0-or-later
// Recipes in files, and as named presets.
#pragma once

#include "core/base/safe_write.h"
#include "core/convert/recipe.h"

namespace facesketch {

struct RecipeFiles {
  std::string read{};  // a file, or the name of a preset
  std::string save{};
};

OptionTable option_table(RecipeFiles& files);

// Throws an Error that names the file and the cause, also if it is for the other direction.
Recipe read_recipe(const std::string& file_or_preset, Direction direction);

Recipe read_preset(const std::string& name, Direction direction);

// In order.
std::vector<std::string> preset_names(Direction direction);

// A preset is a look: it holds nothing that belongs to one picture.
void save_preset(const std::string& name, Recipe recipe);
void delete_preset(const std::string& name, Direction direction);

}  // namespace facesketch
