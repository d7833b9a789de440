// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/result.h"

#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "core/image/filters.h"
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

Layers tile_of(const Conversion& conversion, const cv::Matx23d& tile_from_page, cv::Size size,
               const Progress& progress) {
  constexpr int kRim = 4;  // pixels that the resampling reads beyond it
  const cv::Rect page({}, conversion.page.size);
  cv::Rect region =
      pixels_in(transformed(inverted(tile_from_page), cv::Rect2d({}, cv::Size2d(size))));
  if (cv::norm(tile_from_page - shifting(-region.tl())) < 1e-6 && (region & page) == region)
    return conversion.render({region, size}, progress);
  region = (region + cv::Size(2 * kRim, 2 * kRim) - cv::Point(kRim, kRim)) & page;
  if (region.empty()) region = {0, 0, 1, 1};
  const cv::Size rendered = scaled(region.size(), std::min(1.0, scale_of(tile_from_page)));
  Layers layers = conversion.render({region, rendered}, progress);
  const cv::Matx23d tile_from_rendered =
      chained(tile_from_page, chained(shifting(region.tl()), resizing(rendered, region.size())));
  for (Layer& layer : layers) layer.pixels = warp(layer.pixels, tile_from_rendered, size);
  return layers;
}

// The marks' colours, with the alpha that comes nearest to `wanted` over `below`. Where the two
// hardly differ, that is the alpha of the `marks` themselves.
cv::Mat4f laid_to_give(const cv::Mat3f& wanted, const cv::Mat3f& colours, const cv::Mat3f& below,
                       const cv::Mat4b& marks) {
  constexpr float kAlike = 1e-3F;
  return for_pixels<cv::Vec4f>(
      [](const cv::Vec3f& sum, const cv::Vec3f& colour, const cv::Vec3f& under,
         const cv::Vec4b& own) {
        const cv::Vec3f way = colour - under;
        const float alpha = (way.dot(sum - under) + kAlike * static_cast<float>(own[3]) / 255) /
                            (way.dot(way) + kAlike);
        return cv::Vec4f(colour[0], colour[1], colour[2], std::clamp(alpha, 0.F, 1.F));
      },
      wanted, colours, below, marks);
}

}  // namespace

ResultGroup::ResultGroup(Image image, cv::Rect bounds, Direction direction,
                         const ConvertOptions& options, bool translated)
    : image_(image), direction_(direction), translated_(translated) {
  for (const LayerKind& kind : layer_kinds(direction, options)) {
    const Item layer = new_layer(image_, shown(kind.name), bounds, mode_of(kind.blend));
    layers_.push_back({kind, layer});
    if (kind.blend == Blend::kErase) gimp_layer_set_blend_space(layer, kEncodedSpace);
    if (kind.blend == Blend::kNormal) gimp_layer_set_composite_space(layer, kEncodedSpace);
  }
}

ResultGroup::~ResultGroup() {
  if (gimp_image_is_valid(image_) == FALSE) return;
  const std::vector<Item> inserted = all_layers(image_);
  for (const StagedLayer& staged : layers_) {
    if (std::ranges::count(inserted, staged.layer) == 0) gimp_item_delete(staged.layer);
  }
}

void ResultGroup::fill(const Conversion& conversion, const Progress& progress,
                       const cv::Matx23d& result_from_page) {
  constexpr double kRendering = 0.4;  // of a tile's time
  // The core's working memory grows with the view that it renders, not with the layer.
  const std::vector<cv::Rect> tiles =
      tiles_of(bounds_in_image(layers_.front().layer).size(), {4096, 2048});
  const double share = 1 / static_cast<double>(tiles.size());
  double done = 0;
  for (const cv::Rect& tile : tiles) {
    const Progress part = progress.part(done, done + share);
    const Layers layers = tile_of(conversion, chained(shifting(-tile.tl()), result_from_page),
                                  tile.size(), part.part(0, kRendering));
    part.report(kRendering, _("Making the layers"));
    write(layers, tile.tl());
    done += share;
  }
  for (const StagedLayer& staged : layers_) attach_text(staged.layer, kRoleParasite, staged.role());
}

const char* ResultGroup::shown(const char* name) const { return translated_ ? _(name) : name; }

Item ResultGroup::named_group(const char* name) const {
  const Item group = new_group(image_);
  gimp_item_set_name(group, shown(name));
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_composite_space(group, kEncodedSpace);
  attach_text(group, kRoleParasite, name);
  return group;
}

// The core's layers add up in sRGB, and GIMP's in the image's own colour space. So each partial sum
// is taken to that space, and each layer holds the step from the one below.
void ResultGroup::write(const Layers& tile, cv::Point corner) {
  constexpr double kHalf = kNeutral / 255.0;
  const Babl* stored = stored_format(layers_.front().layer);
  const Babl* added = babl_format_with_space("R'G'B' float", stored);
  const ColourConversion to_image(image_, stored, ColourConversion::Way::kToImage);
  const bool as_they_are = to_image.changes_nothing();
  const auto as_added = [&](const cv::Mat& sum) {
    const cv::Mat bytes = reformatted(to_image(as_rgba(sum)), stored, added);
    return cv::Mat(bytes.size(), CV_32FC3, bytes.data).clone();
  };

  for (const cv::Rect& strip : strips_of(tile.front().pixels.size())) {
    const auto store = [&](size_t i, const cv::Mat& pixels, const Babl* format) {
      const cv::Mat bytes = reformatted(pixels, format, stored);
      layers_[i].sum.add(bytes);
      write_pixels(layers_[i].layer, corner + strip.tl(), bytes, stored);
    };
    Layers part;
    for (size_t i = 0; i < tile.size(); ++i) {
      const cv::Mat pixels = tile[i].pixels(strip);
      if (as_they_are || tile[i].kind.blend == Blend::kErase)
        store(i, to_image(as_rgba(pixels)), stored);
      if (tile[i].kind.blend != Blend::kErase) part.push_back({tile[i].kind, pixels});
    }
    if (as_they_are) continue;

    const std::vector<cv::Mat> sums = partial_sums(part);
    cv::Mat remainder = as_added(sums.back());
    for (size_t layer = sums.size() - 1; layer > 0; --layer) {
      const cv::Mat below = as_added(sums[layer - 1]);
      if (part[layer].kind.blend == Blend::kNormal) {
        store(layer,
              laid_to_give(remainder, as_added(part[layer].pixels), below,
                           as_rgba(part[layer].pixels)),
              babl_format_with_space("R'G'B'A float", stored));
        remainder = below;
        continue;
      }
      // What a layer has no room for is left to the one below.
      cv::Mat step;
      cv::addWeighted(remainder, 1, below, -1, kHalf, step);
      cv::threshold(step, step, 1, 0, cv::THRESH_TRUNC);
      cv::threshold(step, step, 0, 0, cv::THRESH_TOZERO);
      store(layer, step, added);
      cv::addWeighted(remainder, 1, step, -1, kHalf, remainder);
    }
    store(0, remainder, added);
  }
}

Item ResultGroup::insert_above(Item layer) {
  const Item group =
      named_group(direction_ == Direction::kToSketch ? N_("Sketch") : N_("Synthetic photo"));
  insert_layer_above(image_, group, layer);
  Item parent = group;
  for (size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].kind.group == nullptr) {
      parent = group;
    } else if (layers_[i].kind.group != layers_[i - 1].kind.group) {
      parent = named_group(layers_[i].kind.group->name);
      gimp_image_insert_layer(image_, parent, group, 0);
    }
    gimp_image_insert_layer(image_, layers_[i].layer, parent, 0);
  }
  if (gimp_selection_is_empty(image_) == FALSE) {
    gimp_layer_add_mask(group, gimp_layer_create_mask(group, GIMP_ADD_MASK_SELECTION));
    gimp_layer_set_edit_mask(group, FALSE);
  }
  return group;
}

}  // namespace facesketch::plugin
