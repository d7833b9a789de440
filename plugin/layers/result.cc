// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/result.h"

#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "plugin/call/owned.h"
#include "plugin/layers/colour.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {
namespace {

// Of GIMP's modes, this one alone adds a layer's value less a half exactly, in every precision.
constexpr GimpLayerMode kAdding = GIMP_LAYER_MODE_GRAIN_MERGE_LEGACY;

GimpLayerMode mode_of(Blend blend) {
  if (blend == Blend::kErase) return GIMP_LAYER_MODE_COLOR_ERASE;
  return blend == Blend::kAdd ? kAdding : GIMP_LAYER_MODE_NORMAL;
}

cv::Mat4b as_rgba(const cv::Mat& pixels) {
  if (pixels.channels() == 4) return pixels.clone();
  cv::Mat4b rgba(pixels.size());
  if (pixels.channels() == 2) {
    cv::mixChannels(pixels, rgba, std::vector{0, 0, 0, 1, 0, 2, 1, 3});
  } else {
    cv::cvtColor(pixels, rgba, pixels.channels() == 1 ? cv::COLOR_GRAY2RGBA : cv::COLOR_RGB2RGBA);
  }
  return rgba;
}

}  // namespace

std::string recipe(const Model& model, ConvertOptions options, const std::vector<Face>& faces) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  const auto set = [&](const char* key, const std::string& value) {
    g_key_file_set_string(file, "facesketch", key, value.c_str());
  };
  set("version", FACESKETCH_VERSION);
  set("model", printable(model.name));
  set("model-checksum", model.checksum);
  for (const Option& option : option_table(options)) {
    const std::string text = value_text(option.value());
    set(option.name, option.text == TextKind::kFile
                         ? display_name(std::filesystem::path(text).filename())
                         : text);
  }
  std::string drawn;
  for (const Face& face : faces) drawn += eyes_text(face.eyes) + ";";
  set("eyes-drawn", drawn);
  g_autofree char* text = g_key_file_to_data(file, nullptr, nullptr);
  return text;
}

ResultGroup::ResultGroup(Image image, cv::Rect bounds, Direction direction,
                         const ConvertOptions& options, bool translated)
    : image_(image),
      direction_(direction),
      translated_(translated),
      kinds_(layer_kinds(direction, options)) {
  for (const LayerKind& kind : kinds_) {
    const Item layer = new_layer(image_, shown(kind.name), bounds, mode_of(kind.blend));
    layers_.push_back(layer);
    if (kind.blend == Blend::kErase) gimp_layer_set_blend_space(layer, kEncodedSpace);
    if (kind.group != nullptr) gimp_layer_set_composite_space(layer, kEncodedSpace);
  }
}

ResultGroup::~ResultGroup() {
  for (const Item layer : layers_) {
    if (gimp_item_is_valid(layer) != FALSE) gimp_item_delete(layer);
  }
}

const char* ResultGroup::shown(const char* name) const { return translated_ ? _(name) : name; }

Item ResultGroup::named_group(const char* name) const {
  const Item group = new_group(image_);
  gimp_item_set_name(group, shown(name));
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_composite_space(group, kEncodedSpace);
  return group;
}

// The core's layers add up in sRGB, and GIMP's in the image's own colour space. So each partial sum
// is taken to that space, and each layer holds the step from the one below.
void ResultGroup::write(const Layers& tile, cv::Point corner) const {
  constexpr double kHalf = kNeutral / 255.0;
  const Babl* stored = stored_format(layers_.front());
  const Babl* added = babl_format_with_space("R'G'B' float", stored);
  const ColourConversion to_image(image_, stored, ColourConversion::Way::kToImage);
  const auto as_added = [&](const cv::Mat& sum) {
    const cv::Mat bytes = reformatted(to_image(as_rgba(sum)), stored, added);
    return cv::Mat(bytes.size(), CV_32FC3, bytes.data).clone();
  };

  for (const cv::Rect& strip : strips_of(tile.front().pixels.size())) {
    Layers part;
    for (size_t i = 0; i < tile.size(); ++i) {
      const cv::Mat pixels = tile[i].pixels(strip);
      if (i == 0 || tile[i].kind.blend == Blend::kAdd) {
        part.push_back({tile[i].kind, pixels});
      } else {
        write_pixels(layers_[i], corner + strip.tl(), to_image(as_rgba(pixels)), stored);
      }
    }
    const std::vector<cv::Mat> sums = partial_sums(part);
    cv::Mat remainder = as_added(sums.back());
    for (size_t layer = sums.size() - 1; layer > 0; --layer) {
      // What a layer has no room for is left to the one below.
      cv::Mat step;
      cv::addWeighted(remainder, 1, as_added(sums[layer - 1]), -1, kHalf, step);
      cv::threshold(step, step, 1, 0, cv::THRESH_TRUNC);
      cv::threshold(step, step, 0, 0, cv::THRESH_TOZERO);
      write_pixels(layers_[layer], corner + strip.tl(), step, added);
      cv::addWeighted(remainder, 1, step, -1, kHalf, remainder);
    }
    write_pixels(layers_.front(), corner + strip.tl(), remainder, added);
  }
}

Item ResultGroup::insert_above(Item layer, const std::string& recipe) {
  const Item group =
      named_group(direction_ == Direction::kToSketch ? N_("Sketch") : N_("Synthetic photo"));
  gimp_item_attach_parasite(group,
                            text_parasite("facesketch", GIMP_PARASITE_PERSISTENT, recipe).get());

  const UndoStep step(image_);
  insert_layer_above(image_, group, layer);
  Item parent = group;
  for (size_t i = 0; i < layers_.size(); ++i) {
    if (kinds_[i].group == nullptr) {
      parent = group;
    } else if (kinds_[i].group != kinds_[i - 1].group) {
      parent = named_group(kinds_[i].group->name);
      gimp_image_insert_layer(image_, parent, group, 0);
    }
    gimp_image_insert_layer(image_, layers_[i], parent, 0);
  }
  layers_.clear();
  if (gimp_selection_is_empty(image_) == FALSE) {
    gimp_layer_add_mask(group, gimp_layer_create_mask(group, GIMP_ADD_MASK_SELECTION));
    gimp_layer_set_edit_mask(group, FALSE);
  }
  select_layer(image_, group);
  return group;
}

}  // namespace facesketch::plugin
