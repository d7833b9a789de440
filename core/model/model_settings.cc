// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/model_settings.h"

#include <algorithm>

#include "core/base/text.h"

namespace facesketch {

namespace {

constexpr const char* kPrefix = "settings/";

template <typename Number>
Option setting(const char* name, Number& variable, Range valid) {
  return {.name = name, .label = "", .help = "", .field = field(variable), .valid = valid};
}

OptionTable since_format_2(Model& model) {
  return {setting("lone-drawings", model.lone_drawings, {0, 100000}),
          setting("medium", model.strokes.medium, {}),
          colour_option("paper", "", "", model.strokes.paper, Tier::kOwn),
          colour_option("pigment", "", "", model.strokes.pigment, Tier::kOwn),
          setting("specimen-drawings", model.specimen.drawings, {0, 100}),
          setting("specimen-eye-distance", model.specimen.eye_distance, {8, 512})};
}

// The parameters have the names and ranges of the options that set them.
OptionTable settings_table(Model& model) {
  constexpr Range kSides{4, 1024};
  constexpr Range kPlaces{0, kSides.max};
  constexpr Range kLevels{-1e4, 1e4};
  Eyes& eyes = model.frame.eyes;
  const OptionTable own = {method_option(model.method),
                           setting("pairs", model.pairs, {1, 100000}),
                           setting("shareable", model.shareable, {}),
                           setting("frame-width", model.frame.size.width, kSides),
                           setting("frame-height", model.frame.size.height, kSides),
                           setting("left-eye-x", eyes.left.x, kPlaces),
                           setting("left-eye-y", eyes.left.y, kPlaces),
                           setting("right-eye-x", eyes.right.x, kPlaces),
                           setting("right-eye-y", eyes.right.y, kPlaces),
                           setting("line-weight", model.strokes.line_weight, {0, 1}),
                           setting("line-darkness", model.strokes.line_darkness, {0, 2}),
                           setting("hatch-angle", model.strokes.hatch_angle, {-4, 4}),
                           setting("sketch-blank", model.to_sketch.blank[0], kLevels),
                           setting("sketch-gain", model.to_sketch.residual_gain, kLevels),
                           setting("photo-blank-y", model.to_photo.blank[0], kLevels),
                           setting("photo-blank-cr", model.to_photo.blank[1], kLevels),
                           setting("photo-blank-cb", model.to_photo.blank[2], kLevels),
                           setting("photo-gain", model.to_photo.residual_gain, kLevels)};
  return own + since_format_2(model) + option_table(model.parameters);
}

// The names of an array's values in order; an empty one is not used.
void name_values(Archive& archive, const std::string& array, int type,
                 const std::vector<std::string>& names) {
  const cv::Mat1d values = archive.array(array, type, 1, static_cast<int>(names.size()));
  Model unused;
  const OptionTable table = settings_table(unused);
  for (int i = 0; i < values.cols; ++i) {
    if (names[i].empty()) continue;
    const Option& option = find_option(table, names[i]);
    std::string text = number_text(values(i));
    if (option.kind() == OptionKind::kFlag) text = value_text(values(i) != 0);
    if (option.kind() == OptionKind::kChoice) {
      require_in_range(values(i) >= 0 && values(i) < static_cast<double>(option.choices.size()),
                       names[i]);
      text = option.choices[static_cast<size_t>(values(i))].name;
    }
    archive.texts[kPrefix + names[i]] = text;
  }
}

}  // namespace

void store_settings(Model model, Archive& archive) {
  for (const Option& option : settings_table(model)) {
    archive.texts[kPrefix + std::string(option.name)] = value_text(option.value());
  }
}

void load_settings(const Archive& archive, Model& model) {
  for (const Option& option : settings_table(model)) {
    const std::string& text = archive.text(kPrefix + std::string(option.name));
    try {
      option.set_text(text);
    } catch (const Error&) {
      require_in_range(false, option.name);
    }
  }
  // Training leaves nothing "automatic".
  for (const Option& option : option_table(model.parameters)) {
    require_in_range(option.value() != option.default_value(), option.name);
  }
  const auto& [size, eyes] = model.frame;
  const Parameters& parameters = model.parameters;
  require_in_range(model.pairs > 0, "pairs");
  require_in_range(parameters.patch <= std::min(size.width, size.height), "patch");
  require_in_range(parameters.tuning.overlap < parameters.patch, "overlap");
  require_in_range(eye_distance(eyes) >= 1 &&
                       std::max(eyes.left.x, eyes.right.x) <= static_cast<float>(size.width) &&
                       std::max(eyes.left.y, eyes.right.y) <= static_cast<float>(size.height),
                   "eyes");
}

void name_settings_of_format_1(Archive& archive) {
  Model defaults;
  for (const Option& option : since_format_2(defaults))
    archive.texts[kPrefix + std::string(option.name)] = value_text(option.value());
  name_values(archive, "settings", CV_32S,
              {"method", "pairs", "shareable", "frame-width", "frame-height", "patch", "overlap",
               "neighbours", "search", "clusters", "atoms"});
  name_values(archive, "numbers", CV_32F,
              {"left-eye-x", "left-eye-y", "right-eye-x", "right-eye-y", "beta", "lambda",
               "line-weight", "line-darkness", "hatch-angle"});
  name_values(archive, "to-sketch/levels", CV_32F, {"sketch-blank", "", "", "sketch-gain"});
  name_values(archive, "to-photo/levels", CV_32F,
              {"photo-blank-y", "photo-blank-cr", "photo-blank-cb", "photo-gain"});
}

}  // namespace facesketch
