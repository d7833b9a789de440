// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/made_group.h"

#include <xxhash.h>
#include <cinttypes>

#include "core/base/error.h"
#include "core/base/text.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {

namespace {

std::string role_of(Item layer) {
  const std::string role = text_attached(layer, kRoleParasite);
  return role.substr(0, role.find('\n'));
}

struct Check {
  bool comparable;
  bool intact;
  bool flat;  // so it stays intact whatever is done to the image
};

// Release 0.2 summed each strip's hash, seeded by its place, and gave no size.
Check check_layer(Item layer) {
  const std::vector<std::string> lines = split(text_attached(layer, kRoleParasite), "\n");
  if (lines.size() != 2) return {false, false, false};
  const bool old = lines[1].find(' ') == std::string::npos;
  PixelSum sum;
  uint64_t old_sum = 0;
  bool flat = true;
  for (const cv::Rect& strip : strips_of(bounds_in_image(layer).size())) {
    const cv::Mat pixels = read_pixels(layer, strip, stored_format(layer));
    const size_t bytes = pixels.total() * pixels.elemSize();
    flat &= std::equal(pixels.data + pixels.elemSize(), pixels.data + bytes, pixels.data);
    if (!old) sum.add(pixels);
    if (old)
      old_sum += XXH3_64bits_withSeed(
          pixels.data, bytes,
          static_cast<uint64_t>(strip.x) << 32 | static_cast<uint64_t>(strip.y));
  }
  const auto size_in = [](const std::string& text) { return text.substr(0, text.find(' ')); };
  return {old || size_in(lines[1]) == size_in(sum.text()),
          lines[1] == (old ? std::to_string(old_sum) : sum.text()), flat};
}

}  // namespace

void PixelSum::add(const cv::Mat& strip) {
  sum_ += unordered_sum(strip);
  bytes_ += strip.total() * strip.elemSize();
}

std::string PixelSum::text() const { return format("%" PRIu64 " %" PRIu64, bytes_, sum_); }

std::optional<Direction> direction_of(Item group) {
  const std::string text = text_attached(group, kRecipeParasite);
  if (text.empty()) return std::nullopt;
  if (text.find("\ndirection=") != std::string::npos)
    return text.find("\ndirection=photo") != std::string::npos ? Direction::kToPhoto
                                                               : Direction::kToSketch;
  // Release 0.1 recorded none, and only its sketches have more than two layers.
  const std::string name = name_of(group);
  const bool photo = name.starts_with("Synthetic photo") ||
                     name.starts_with(_("Synthetic photo")) ||
                     layers_in(gimp_item_get_image(group), group).size() == 2;
  return photo ? Direction::kToPhoto : Direction::kToSketch;
}

Recipe recipe_of(Item group) {
  try {
    return parse_recipe(text_attached(group, kRecipeParasite),
                        direction_of(group).value_or(Direction::kToSketch));
  } catch (const Error& error) {
    throw Error(error.fault(), format(_("Cannot use the recipe of “%s”. %s"),
                                      name_of(group).c_str(), error.what()));
  }
}

// Release 0.1 marked none of its layers, so they are known by their names.
Item member_of(Item group, const LayerKind& kind) {
  const std::vector<Item> layers = all_layers(gimp_item_get_image(group), group);
  const bool marked = !role_of(group).empty();
  // A copy that the user made has the same mark, and lies above.
  const auto found = std::find_if(layers.rbegin(), layers.rend(), [&](Item layer) {
    return marked
               ? role_of(layer) == kind.name
               : name_of(layer).starts_with(kind.name) || name_of(layer).starts_with(_(kind.name));
  });
  return found != layers.rend() ? *found : kNoItem;
}

std::map<std::string, Condition> conditions_in(Item group) {
  std::map<std::string, Check> checks;
  for (const LayerKind& kind :
       {kInitialLayer, kDetailLayer, kHatchingLayer, kContoursLayer, kCaptionLayer, kEraserLayer}) {
    if (const Item layer = member_of(group, kind); layer != kNoItem)
      checks[kind.name] = check_layer(layer);
  }
  // If no layer with anything on it is intact, it is the image that has changed.
  const bool knows_paint = std::ranges::any_of(
      checks, [](const auto& own) { return own.second.intact && !own.second.flat; });
  std::map<std::string, Condition> conditions;
  for (const auto& [name, check] : checks) {
    conditions[name] = check.intact                      ? Condition::kIntact
                       : knows_paint && check.comparable ? Condition::kPainted
                                                         : Condition::kUnknown;
  }
  return conditions;
}

bool is_old_and_unmoved(Item group) {
  return std::ranges::any_of(std::array{kContoursLayer, kInitialLayer}, [&](const LayerKind& kind) {
    const Item layer = member_of(group, kind);
    if (layer == kNoItem ||
        text_attached(layer, kRoleParasite).find_first_of(' ', std::strlen(kind.name)) !=
            std::string::npos)
      return false;
    const Check check = check_layer(layer);
    return check.intact && !check.flat;
  });
}

}  // namespace facesketch::plugin
