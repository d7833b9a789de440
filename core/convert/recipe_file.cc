// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/recipe_file.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/convert/known_files.h"

namespace facesketch {

namespace {

std::filesystem::path presets_folder(Direction direction) {
  return user_folder() / "presets" / (direction == Direction::kToSketch ? "sketch" : "photo");
}

// Any name is one file in the folder.
std::filesystem::path preset_file(const std::string& name, Direction direction) {
  g_autofree char* escaped = g_uri_escape_string(name.c_str(), " ()&',+", TRUE);
  return presets_folder(direction) / (escaped + std::string(".recipe"));
}

}  // namespace

OptionTable option_table(RecipeFiles& files) {
  return {{.name = "recipe",
           .label = N_("Recipe"),
           .help = N_("Take all that was chosen for a result from this file, or from the preset of "
                      "this name. Options that are given beside it win"),
           .field = field(files.read),
           .placeholder = "FILE",
           .tier = Tier::kOwn,
           .lifetime = Lifetime::kOneRun},
          {.name = "save-recipe",
           .label = N_("Save recipe"),
           .help = N_("Write all that was chosen to this file"),
           .field = field(files.save),
           .placeholder = "FILE",
           .tier = Tier::kOwn,
           .lifetime = Lifetime::kOneRun}};
}

Recipe read_recipe(const std::string& file_or_preset, Direction direction) {
  constexpr std::uint64_t kMostBytes = 2 << 20;
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  const std::filesystem::path preset = preset_file(file_or_preset, direction);
  const std::filesystem::path path = !name_is_taken(file_or_preset) && name_is_taken(preset)
                                         ? preset
                                         : std::filesystem::path(file_or_preset);
  const FileBytes file = read_file(path, kMostBytes);
  const std::string text(
      file.bytes.substr(file.bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  try {
    if (g_utf8_validate_len(text.data(), text.size(), nullptr) == FALSE)
      throw Error(Fault::kDamaged, _("It is not text in UTF-8."));
    Recipe recipe = parse_recipe(text, direction, std::filesystem::absolute(path).parent_path());
    if (recipe.direction == direction) return recipe;
    throw Error(Fault::kUsage, direction == Direction::kToSketch
                                   ? _("It makes a photo, and not a sketch.")
                                   : _("It makes a sketch, and not a photo."));
  } catch (const Error& error) {
    throw Error(error.fault(), format(_("Cannot use the recipe “%s”. %s"),
                                      display_name(path).c_str(), error.what()));
  }
}

Recipe read_preset(const std::string& name, Direction direction) {
  return read_recipe(preset_file(name, direction).string(), direction);
}

std::vector<std::string> preset_names(Direction direction) {
  std::vector<std::string> names;
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(presets_folder(direction), none)) {
    g_autofree char* name = g_uri_unescape_string(entry.path().stem().string().c_str(), nullptr);
    if (entry.path().extension() == ".recipe" && name != nullptr) names.push_back(printable(name));
  }
  std::ranges::sort(names, {}, folded);
  return names;
}

void save_preset(const std::string& name, Recipe recipe) {
  for (const Option& option : option_table(recipe)) {
    if (option.lifetime != Lifetime::kRemembered) option.set(option.default_value());
  }
  recipe.options.local.clear();
  prepare_folder(presets_folder(recipe.direction));
  write_file(preset_file(name, recipe.direction),
             recipe_text({recipe.direction, recipe.model, recipe.options}));
}

void delete_preset(const std::string& name, Direction direction) {
  std::error_code failed;
  std::filesystem::remove(preset_file(name, direction), failed);
  if (failed) throw cannot_write(preset_file(name, direction), failed.message());
}

}  // namespace facesketch
