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
    set(option.name, option.is_file ? display_name(std::filesystem::path(text).filename()) : text);
  }
  std::string drawn;
  for (const Face& face : faces) drawn += eyes_text(face.eyes) + ";";
  set("eyes-drawn", drawn);
  g_autofree char* text = g_key_file_to_data(file, nullptr, nullptr);
  return text;
}

ResultGroup::ResultGroup(Image image, cv::Rect bounds, Direction direction, Background background,
                         bool translated)
    : image_(image),
      bounds_(bounds),
      direction_(direction),
      background_(background),
      translated_(translated) {
  for (const LayerKind& kind : layer_kinds(direction)) {
    layers_.push_back(
        new_member(kind.name, kind.blend == Blend::kAdd ? kAdding : GIMP_LAYER_MODE_NORMAL));
  }
}

ResultGroup::~ResultGroup() {
  for (const Item layer : layers_) {
    if (gimp_item_is_valid(layer) != FALSE) gimp_item_delete(layer);
  }
}

const char* ResultGroup::shown(const char* name) const { return translated_ ? _(name) : name; }

Item ResultGroup::new_member(const char* name, GimpLayerMode mode) const {
  return new_layer(image_, shown(name), bounds_, mode);
}

// The core's layers add up in sRGB, and GIMP's in the image's own colour space. So each partial sum
// is taken to that space, and each layer holds the step from the one below.
void ResultGroup::write(const Layers& tile, cv::Point corner) const {
  constexpr double kHalf = kNeutral / 255.0;
  const Babl* stored = stored_format(layers_.front());
  const Babl* added = babl_format_with_space("R'G'B' float", stored);
  const ColourConversion to_image(image_, stored, ColourConversion::Way::kToImage);
  const auto as_added = [&](const cv::Mat& sum) {
    cv::Mat opaque;
    cv::cvtColor(sum, opaque, sum.channels() == 1 ? cv::COLOR_GRAY2RGBA : cv::COLOR_RGB2RGBA);
    const cv::Mat bytes = reformatted(to_image(opaque), stored, added);
    return cv::Mat(bytes.size(), CV_32FC3, bytes.data).clone();
  };

  for (const cv::Rect& strip : strips_of(tile.front().pixels.size())) {
    Layers part = tile;
    for (Layer& layer : part) layer.pixels = layer.pixels(strip);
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
  const bool to_sketch = direction_ == Direction::kToSketch;
  const Item group = new_group(image_);
  gimp_item_set_name(group, shown(to_sketch ? N_("Sketch") : N_("Synthetic photo")));
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_item_attach_parasite(group,
                            text_parasite("facesketch", GIMP_PARASITE_PERSISTENT, recipe).get());
  if (to_sketch && background_ == Background::kTransparent) {
    // Erasing white leaves black with alpha, and the layers below stay adjustable.
    const Item eraser = new_member(N_("Paper to alpha"), GIMP_LAYER_MODE_COLOR_ERASE);
    layers_.push_back(eraser);
    gimp_drawable_fill(eraser, GIMP_FILL_WHITE);
    gimp_layer_set_blend_space(eraser, kEncodedSpace);
    gimp_layer_set_composite_space(group, kEncodedSpace);
  }

  const UndoStep step(image_);
  insert_layer_above(image_, group, layer);
  for (const Item member : layers_) gimp_image_insert_layer(image_, member, group, 0);
  layers_.clear();
  if (gimp_selection_is_empty(image_) == FALSE) {
    gimp_layer_add_mask(group, gimp_layer_create_mask(group, GIMP_ADD_MASK_SELECTION));
    gimp_layer_set_edit_mask(group, FALSE);
  }
  select_layer(image_, group);
  return group;
}

}  // namespace facesketch::plugin
