// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/source.h"

#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/faces.h"
#include "core/image/colour.h"
#include "core/image/picture_file.h"
#include "core/subject/cast.h"
#include "plugin/call/owned.h"
#include "plugin/layers/colour.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {
namespace {

Picture read_own_pixels(Image image, Item layer, cv::Size size) {
  const Babl* stored = stored_format(layer);
  const ColourConversion to_srgb(image, stored, ColourConversion::Way::kToSrgb);
  Picture picture{cv::Mat3b(size)};
  if (babl_format_has_alpha(stored) != 0) picture.alpha.create(size);
  for (const cv::Rect& strip : strips_of(size)) {
    const cv::Mat pixels = to_srgb(read_pixels(layer, strip, stored));
    cv::Mat3b part = picture.pixels(strip);
    cv::mixChannels(pixels, part, {0, 0, 1, 1, 2, 2});
    if (picture.alpha.empty()) continue;
    cv::extractChannel(pixels, picture.alpha(strip), 3);
    lay_over_white(part, picture.alpha(strip));
  }
  return picture;
}

// It adds a layer to the image, which should be a scratch one.
Picture read_visible(Image image) {
  const Item shown = gimp_layer_new_from_visible(image, image, "shown");
  gimp_image_insert_layer(image, shown, kNoItem, 0);
  return read_own_pixels(image, shown, image_size(image));
}

// A mask and layer effects are not in a layer's own pixels, so GIMP renders a copy of it alone.
Picture read_as_shown(Image image, Item layer, cv::Size size) {
  const ScratchImage alone(size, base_type(image), gimp_image_get_precision(image));
  const Owned<GimpColorProfile> profile(gimp_image_get_color_profile(image));
  if (profile) gimp_image_set_color_profile(alone.get(), profile.get());
  const Item copy = gimp_layer_new_from_drawable(layer, alone.get());
  gimp_image_insert_layer(alone.get(), copy, kNoItem, 0);
  gimp_item_set_lock_position(copy, FALSE);
  gimp_item_set_visible(copy, TRUE);
  gimp_layer_set_opacity(copy, 100);
  gimp_layer_set_mode(copy, GIMP_LAYER_MODE_NORMAL);
  if (Item(gimp_layer_get_mask(copy)) != kNoItem) gimp_layer_set_show_mask(copy, FALSE);
  // Moving the canvas, unlike moving a group, is not held up by locks on the layers inside.
  const cv::Rect bounds = bounds_in_image(copy);
  gimp_image_resize(alone.get(), size.width, size.height, -bounds.x, -bounds.y);
  return read_visible(alone.get());
}

Picture read_layer(Image image, Item layer) {
  const bool plain = gimp_item_is_group(layer) == FALSE && !has_layer_effects(layer) &&
                     Item(gimp_layer_get_mask(layer)) == kNoItem;
  return (plain ? read_own_pixels : read_as_shown)(image, layer, bounds_in_image(layer).size());
}

// The layers of a group, if each lies plainly over the others. They may be separate photos.
std::vector<PlacedPhoto> photos_in(Image image, Item group) {
  const std::vector<Item> shown = visible_members(image, group);
  const bool plain = std::ranges::all_of(shown, [](Item layer) {
    const GimpLayerMode mode = gimp_layer_get_mode(layer);
    return gimp_layer_get_opacity(layer) == 100 &&
           (mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY);
  });
  std::vector<PlacedPhoto> photos;
  for (auto layer = shown.rbegin(); plain && shown.size() > 1 && layer != shown.rend(); ++layer) {
    const Picture read = read_layer(image, *layer);
    photos.push_back(
        {read.pixels, read.alpha, bounds_in_image(*layer).tl() - bounds_in_image(group).tl()});
  }
  return photos;
}

}  // namespace

cv::Mat1b read_selection(Image image, cv::Rect bounds) {
  if (gimp_selection_is_empty(image) != FALSE) return {};
  const Item channel = gimp_image_get_selection(image);
  cv::Mat1b selection(bounds.size());
  for (const cv::Rect& strip : strips_of(bounds.size())) {
    read_pixels(channel, strip + bounds.tl(), mask_format(channel)).copyTo(selection(strip));
  }
  if (cv::countNonZero(selection) == 0) {
    throw Error(Fault::kUnsuited, _("The selection lies outside the layer. Select a part of the "
                                    "layer, or choose Select > None."));
  }
  return selection;
}

Resolution resolution_of(Image image) {
  Resolution resolution;
  gimp_image_get_resolution(image, &resolution.across, &resolution.down);
  return resolution;
}

Item source_layer(const Call& call) {
  if (call.drawables.size() != 1) {
    throw Error(Fault::kUnsuited, _("Select exactly one layer or layer group."));
  }
  return source_layer(call.image, call.drawables.front());
}

Item source_layer(Image image, Item drawable) {
  const auto refuse = [](const char* message) { return Error(Fault::kUnsuited, message); };
  Item layer = drawable;
  if (gimp_image_is_valid(image) == FALSE || gimp_item_is_valid(layer) == FALSE) {
    throw refuse(_("The layer has been removed or its image closed."));
  }
  if (gimp_item_is_layer_mask(layer) != FALSE) layer = gimp_layer_from_mask(layer);
  if (gimp_item_is_layer(layer) == FALSE) {
    throw refuse(_("A channel cannot be used. Select a layer instead."));
  }
  if (gimp_item_get_image(layer) != image) {
    throw refuse(_("The layer belongs to another image."));
  }
  if (Item(gimp_image_get_floating_sel(image)) != kNoItem) {
    throw refuse(_("Anchor the floating selection, or make it a new layer, first."));
  }
  if (base_type(image) == GIMP_INDEXED) {
    throw refuse(_("An indexed image cannot hold the result. Convert it with Image > Mode > RGB."));
  }
  return layer;
}

Source read_source(Image image, Item drawable, Selection selection) {
  const Item layer = source_layer(image, drawable);
  const cv::Rect bounds = bounds_in_image(layer);
  const double pixels = cv::Size2d(bounds.size()).area();
  if (pixels > kMaxPixels) {
    throw Error(Fault::kLimit, format(_("The layer has %.0f megapixels, and the limit is %.0f."),
                                      pixels / 1e6, kMaxPixels / 1e6));
  }
  const cv::Mat1b selected =
      selection == Selection::kHeeded ? read_selection(image, bounds) : cv::Mat1b();
  const Picture read = read_layer(image, layer);
  return {{.picture = read.pixels,
           .alpha = read.alpha,
           .selection = selected,
           .resolution = resolution_of(image)},
          image,
          name_of(layer),
          bounds,
          base_type(image) == GIMP_GRAY};
}

Source read_source_with_photos(Image image, Item drawable, Selection selection) {
  Source source = read_source(image, drawable, selection);
  source.photos = photos_in(image, source_layer(image, drawable));
  return source;
}

cv::Mat3b read_image(Image image) {
  const ImageGuard<gimp_image_delete> copy(gimp_image_duplicate(image));
  if (base_type(image) == GIMP_INDEXED) gimp_image_convert_rgb(copy.get());
  return read_visible(copy.get()).pixels;
}

std::optional<Eyes> find_eyes(const cv::Mat3b& picture, const cv::Mat1b& selection) {
  const std::optional<Face> largest = largest_selected(find_faces(picture), selection);
  return largest ? std::optional(largest->eyes) : std::nullopt;
}

}  // namespace facesketch::plugin
