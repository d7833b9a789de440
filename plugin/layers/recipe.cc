// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/recipe.h"

#include "core/base/text.h"
#include "plugin/call/known_files.h"
#include "plugin/call/owned.h"
#include "plugin/call/styles.h"

namespace facesketch::plugin {
namespace {

constexpr const char* kSection = "facesketch";

}  // namespace

std::string recipe_text(FilterSettings settings, const Model& model, const std::vector<Eyes>& drawn,
                        Item source) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  const auto set = [&](const std::string& key, const std::string& value) {
    g_key_file_set_string(file, kSection, key.c_str(), value.c_str());
  };
  set("version", FACESKETCH_VERSION);
  set("direction", settings.direction == Direction::kToSketch ? "sketch" : "photo");
  set("model", printable(model.name));
  set("model-checksum", model.checksum);
  if (!settings.model.empty()) set("model-key", remember_file(settings.model));
  for (const Option& option : option_table(settings.options)) {
    const std::string text = value_text(option.value());
    const bool names_file = option.text == TextKind::kFile && !text.empty();
    set(option.name, names_file ? display_name(std::filesystem::path(text).filename()) : text);
    if (names_file) set(option.name + std::string("-key"), remember_file(text));
  }
  std::string eyes;
  for (const Eyes& face : drawn) eyes += eyes_text(face) + ";";
  set("eyes-drawn", eyes);
  if (source != kNoItem) set("source", std::to_string(gimp_item_get_tattoo(source)));
  g_autofree char* text = g_key_file_to_data(file, nullptr, nullptr);
  return text;
}

Recipe::Recipe(Item group) : file_(g_key_file_new(), g_key_file_unref) {
  const std::string text = text_attached(group, kRecipeParasite);
  g_key_file_load_from_data(file_.get(), text.c_str(), text.size(), G_KEY_FILE_NONE, nullptr);
  // Release 0.1 recorded no direction, and only its sketches have more than two layers.
  if (!value("version") || value("direction")) return;
  const std::string name = name_of(group);
  const bool photo = name.starts_with("Synthetic photo") ||
                     name.starts_with(_("Synthetic photo")) ||
                     layers_in(gimp_item_get_image(group), group).size() == 2;
  g_key_file_set_string(file_.get(), kSection, "direction", photo ? "photo" : "sketch");
}

std::optional<std::string> Recipe::value(const std::string& key) const {
  g_autofree char* text = g_key_file_get_string(file_.get(), kSection, key.c_str(), nullptr);
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

bool Recipe::makes(Direction direction) const {
  return value("direction") == (direction == Direction::kToSketch ? "sketch" : "photo");
}

int Recipe::source_tattoo() const {
  return g_key_file_get_integer(file_.get(), kSection, "source", nullptr);
}

std::filesystem::path Recipe::file_of(const std::string& option, const std::string& name) const {
  std::filesystem::path file = recall_file(value(option + "-key").value_or(""));
  for (const std::filesystem::path& style : own_styles()) {
    if (file.empty() && option == "model" && printable(style.stem().string()) == name) file = style;
  }
  return file;
}

std::string Recipe::restore(const OptionTable& options) const {
  std::string lost;
  for (const Option& option : options) {
    std::string text = value(option.name).value_or(value_text(option.default_value()));
    const bool model = std::string_view(option.name) == "model";
    if (model && text == "starter" && !value("model-key")) text.clear();
    if ((model || option.text == TextKind::kFile) && !text.empty()) {
      const std::string name = std::exchange(text, file_of(option.name, text).string());
      if (text.empty()) {
        lost += format(_("This group was made with “%s”, which cannot be found. Choose that file, "
                         "or another, for the option “%s”."),
                       printable(name).c_str(), option.name) +
                "\n";
      }
    }
    option.set_text(text);
  }
  return lost;
}

}  // namespace facesketch::plugin
