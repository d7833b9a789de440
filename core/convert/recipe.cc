// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/recipe.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/convert/following.h"
#include "core/convert/known_files.h"

namespace facesketch {

namespace {

constexpr const char* kSection = "facesketch";
constexpr const char* kStarter = "starter";
constexpr size_t kMostBytes = 1 << 20;
constexpr size_t kMostEyes = 200;

std::string ring_text(const std::vector<cv::Point2f>& ring) {
  return joined(ring, ",", place_text);
}

Field size_field(cv::Size& size) {
  return {
      std::string(),
      [&size] {
        return OptionValue(size.empty() ? std::string() : format("%dx%d", size.width, size.height));
      },
      [&size](const OptionValue& text) {
        const std::vector<std::string> sides = split(std::get<std::string>(text), "x");
        for (size_t i = 0; !sides.empty() && i < 2; ++i) {
          Option{"picture", "", "", field(i == 0 ? size.width : size.height, 1), {1, 1e6}}.set_text(
              sides.size() == 2 ? sides[i] : "");
        }
      }};
}

// As "X,Y,X,Y,X,Y;X,Y,...".
Field outline_field(std::vector<std::vector<cv::Point2f>>& outline) {
  return {std::string(), [&outline] { return OptionValue(joined(outline, ";", ring_text)); },
          [&outline](const OptionValue& text) {
            for (const std::string& part : split(std::get<std::string>(text), ";")) {
              const std::vector<std::string> words = split(part, ",");
              std::vector<cv::Point2f>& ring = outline.emplace_back();
              for (size_t i = 0; i < words.size(); i += 2) {
                const auto x = parse_pixels(words[i]);
                const auto y = i + 1 < words.size() ? parse_pixels(words[i + 1]) : std::nullopt;
                if (!x || !y || words.size() < 6)
                  throw Error(Fault::kUsage, _("An outline must have three or more points."));
                ring.emplace_back(*x, *y);
              }
            }
          }};
}

OptionTable facts_of(Recipe& recipe) {
  return {{"version", "", "", field(recipe.version)},
          {"model-checksum", "", "", field(recipe.model_checksum)},
          {"picture", "", "", size_field(recipe.picture)},
          {"fingerprint", "", "", field(recipe.fingerprint)},
          {"eyes-drawn", "", "", eyes_field(recipe.eyes_drawn)},
          {"source", "", "", field(recipe.source), {0, G_MAXINT}}};
}

Option direction_of(Recipe& recipe) {
  return {.name = "direction",
          .label = "",
          .help = "",
          .field = field(recipe.direction),
          .choices = {{"sketch", ""}, {"photo", ""}}};
}

OptionTable keys_of(LocalChange& change) {
  return {{"options", "", "", field(change.options)},
          {"outline", "", "", outline_field(change.outline)},
          {"feather", "", "", field(change.feather), {0, 1e5}}};
}

Option model_of(Recipe& recipe) { return {"model", "", "", field(recipe.model)}; }

// In the order in which they are written, and with the options of both directions.
OptionTable keys_of(Recipe& recipe) {
  return OptionTable{direction_of(recipe), model_of(recipe)} + option_table(recipe.options) +
         facts_of(recipe);
}

bool is_model(const Option& option) { return option.name == std::string_view("model"); }

bool names_a_file(const Option& option) {
  return is_model(option) || option.text == TextKind::kFile;
}

std::filesystem::path find_file(const Option& option, const std::string& name,
                                const std::string& key, const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> places = {recall_file(key)};
  for (const char* extension : {"", ".fsm"}) {
    if (!folder.empty()) places.push_back(folder / (name + extension));
  }
  if (is_model(option))
    places.push_back(styles_folder() / std::filesystem::path(name + ".fsm").filename());
  std::error_code missing;
  const auto found = std::ranges::find_if(
      places, [&](const auto& file) { return std::filesystem::is_regular_file(file, missing); });
  return found != places.end() ? *found : "";
}

std::map<std::string, std::string> values_in(GKeyFile* file, const char* section) {
  std::map<std::string, std::string> values;
  g_auto(GStrv) keys = g_key_file_get_keys(file, section, nullptr, nullptr);
  for (char** key = keys; key != nullptr && *key != nullptr; ++key) {
    g_autoptr(GError) error = nullptr;
    g_autofree char* text = g_key_file_get_string(file, section, *key, &error);
    if (error != nullptr) throw Error(Fault::kDamaged, printable(error->message));
    values[*key] = g_strchomp(text);
  }
  return values;
}

void set_value(const Option& option, const std::string& text) {
  if (option.kind() == OptionKind::kFlag && text != "true" && text != "false") {
    throw Error(Fault::kUsage, format(_("The option “%s” must be %s, not “%s”."), option.name,
                                      _("true or false"), printable(text).c_str()));
  }
  option.set_text(text);
}

void read_options(std::map<std::string, std::string> values, const std::filesystem::path& folder,
                  Recipe& recipe) {
  const OptionTable table = keys_of(recipe);
  for (const auto& [name, text] : values) {
    if (name.ends_with("-key")) continue;
    const Option& option = find_option(table, name);
    if (!names_a_file(option) || text.empty()) {
      set_value(option, text);
      continue;
    }
    const auto key = values.find(name + "-key");
    if (is_model(option) && text == kStarter && key == values.end()) continue;
    const std::filesystem::path file =
        find_file(option, text, key != values.end() ? key->second : "", folder);
    option.set(file.string());
    if (file.empty()) recipe.lost[name] = text;
  }
}

}  // namespace

OptionTable option_table(Recipe& recipe) {
  return OptionTable{model_of(recipe)} + option_table(recipe.options, recipe.direction);
}

Recipe as_made(Recipe chosen, const Model& model, const cv::Mat3b& picture,
               const Conversion& conversion) {
  chosen.options.faces = conversion.choice;
  chosen.model_checksum = model.checksum;
  chosen.picture = picture.size();
  chosen.fingerprint = fingerprint_of(picture);
  chosen.eyes_drawn = conversion.eyes();
  return chosen;
}

std::string recipe_text(Recipe recipe) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  std::string section = kSection;
  const auto set = [&](const std::string& key, const std::string& value) {
    g_key_file_set_string(file, section.c_str(), key.c_str(), value.c_str());
  };
  recipe.version = FACESKETCH_VERSION;
  for (const Option& option : keys_of(recipe)) {
    const std::string text = value_text(option.value());
    const std::filesystem::path path = text;
    if (text.empty() || !names_a_file(option)) {
      set(option.name, is_model(option) ? kStarter : text);
      continue;
    }
    set(option.name, display_name(is_model(option) ? path.stem() : path.filename()));
    set(option.name + std::string("-key"), remember_file(path));
  }
  // Scripts are promised a ";" after each face.
  if (!recipe.eyes_drawn.empty())
    set("eyes-drawn", joined(recipe.eyes_drawn, ";", eyes_text) + ";");
  for (size_t i = 0; i < recipe.options.local.size(); ++i) {
    section = format("within %zu", i + 1);
    for (const Option& key : keys_of(recipe.options.local[i]))
      set(key.name, value_text(key.value()));
  }
  g_autofree char* text = g_key_file_to_data(file, nullptr, nullptr);
  return text;
}

Recipe parse_recipe(const std::string& text, Direction unsaid,
                    const std::filesystem::path& folder) {
  const auto too_large = [] {
    return Error(Fault::kLimit, _("It holds more corrections than a result can have."));
  };
  if (text.size() > kMostBytes) throw too_large();
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) error = nullptr;
  if (g_key_file_load_from_data(file, text.c_str(), text.size(), G_KEY_FILE_NONE, &error) == FALSE)
    throw Error(Fault::kDamaged, printable(error->message));
  if (g_key_file_has_group(file, kSection) == FALSE)
    throw Error(Fault::kDamaged, _("It has no section [facesketch]."));

  Recipe recipe{unsaid};
  read_options(values_in(file, kSection), folder, recipe);
  g_auto(GStrv) sections = g_key_file_get_groups(file, nullptr);
  for (char** section = sections; *section != nullptr; ++section) {
    if (*section == std::string_view(kSection)) continue;
    if (!std::string_view(*section).starts_with("within "))
      throw Error(Fault::kDamaged,
                  format(_("There is no such section as [%s]."), printable(*section).c_str()));
    LocalChange& change = recipe.options.local.emplace_back();
    for (const auto& [name, value] : values_in(file, *section))
      find_option(keys_of(change), name).set_text(value);
    ConvertOptions any;
    parse_options(local_options(any, recipe.direction), change.options);
  }
  const FaceChoice& choice = recipe.options.faces;
  if (recipe.options.local.size() > kMostLocalChanges ||
      choice.eyes.size() + choice.false_faces.size() + choice.irises.size() > kMostEyes)
    throw too_large();
  return recipe;
}

std::string lost_files(const Recipe& recipe, Recipe chosen) {
  std::string lines;
  for (const Option& option : option_table(chosen)) {
    const auto lost = recipe.lost.find(option.name);
    if (lost == recipe.lost.end() || option.value() != option.default_value()) continue;
    lines += format(_("This was made with “%s”, which cannot be found. Choose that file, or "
                      "another, for the option “%s”."),
                    printable(lost->second).c_str(), option.name) +
             "\n";
  }
  return lines;
}

}  // namespace facesketch
