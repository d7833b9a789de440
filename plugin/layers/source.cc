// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/source.h"

#include <opencv2/core.hpp>
#include <string_view>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/faces.h"
#include "core/face/frame.h"
#include "core/image/colour.h"
#include "core/image/picture_file.h"
#include "core/subject/cast.h"
#include "plugin/call/owned.h"
#include "plugin/layers/colour.h"
#include "plugin/layers/pixels.h"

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
  const Item shown = gimp_layer_new_from_visible(alone.get(), alone.get(), "shown");
  gimp_image_insert_layer(alone.get(), shown, kNoItem, 0);
  return read_own_pixels(alone.get(), shown, size);
}

Picture read_layer(Image image, Item layer) {
  const bool plain = gimp_item_is_group(layer) == FALSE && !has_layer_effects(layer) &&
                     Item(gimp_layer_get_mask(layer)) == kNoItem;
  return (plain ? read_own_pixels : read_as_shown)(image, layer, bounds_in_image(layer).size());
}

// The layers of a group, if each lies plainly over the others. They may be separate photos.
std::vector<PlacedPhoto> photos_in(Image image, Item group) {
  std::vector<Item> shown =
      gimp_item_is_group(group) != FALSE ? layers_in(image, group) : std::vector<Item>();
  std::erase_if(shown, [](Item layer) { return gimp_item_get_visible(layer) == FALSE; });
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

std::string faces_parasite(const Call& call, const char* option) {
  return format("facesketch-%s-of-layer-%d", option, id_of(source_layer(call)));
}

OptionTable face_options(const Call& call) {
  OptionTable table = call.settings.table();
  std::erase_if(table,
                [](const Option& option) { return option.lifetime != Lifetime::kOnePicture; });
  return table;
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
  const auto refuse = [](const char* message) { return Error(Fault::kUnsuited, message); };
  if (call.drawables.size() != 1) throw refuse(_("Select exactly one layer or layer group."));
  Item layer = call.drawables.front();
  if (gimp_image_is_valid(call.image) == FALSE || gimp_item_is_valid(layer) == FALSE) {
    throw refuse(_("The layer has been removed or its image closed."));
  }
  if (gimp_item_is_layer_mask(layer) != FALSE) layer = gimp_layer_from_mask(layer);
  if (gimp_item_is_layer(layer) == FALSE) {
    throw refuse(_("A channel cannot be used. Select a layer instead."));
  }
  if (gimp_item_get_image(layer) != call.image) {
    throw refuse(_("The layer belongs to another image."));
  }
  if (Item(gimp_image_get_floating_sel(call.image)) != kNoItem) {
    throw refuse(_("Anchor the floating selection, or make it a new layer, first."));
  }
  if (base_type(call.image) == GIMP_INDEXED) {
    throw refuse(_("An indexed image cannot hold the result. Convert it with Image > Mode > RGB."));
  }
  return layer;
}

Source read_source(const Call& call) {
  const Item layer = source_layer(call);
  const cv::Rect bounds = bounds_in_image(layer);
  const double pixels = cv::Size2d(bounds.size()).area();
  if (pixels > kMaxPixels) {
    throw Error(Fault::kLimit, format(_("The layer has %.0f megapixels, and the limit is %.0f."),
                                      pixels / 1e6, kMaxPixels / 1e6));
  }
  cv::Mat1b selection = call.heeds_selection ? read_selection(call.image, bounds) : cv::Mat1b();
  const Picture read = read_layer(call.image, layer);
  return {{.picture = read.pixels,
           .alpha = read.alpha,
           .selection = selection,
           .resolution = resolution_of(call.image)},
          call.image,
          name_of(layer),
          bounds,
          base_type(call.image) == GIMP_GRAY};
}

Source read_source_with_photos(const Call& call) {
  Source source = read_source(call);
  source.photos = photos_in(call.image, source_layer(call));
  return source;
}

cv::Mat3b read_image(Image image) {
  const ImageGuard<gimp_image_delete> copy(gimp_image_duplicate(image));
  if (base_type(image) == GIMP_INDEXED) gimp_image_convert_rgb(copy.get());
  const Item shown = gimp_layer_new_from_visible(copy.get(), copy.get(), "shown");
  gimp_image_insert_layer(copy.get(), shown, kNoItem, 0);
  return read_own_pixels(copy.get(), shown, image_size(image)).pixels;
}

std::optional<Eyes> find_eyes(const cv::Mat3b& picture, const cv::Mat1b& selection) {
  std::optional<Eyes> largest;
  for (const Face& face : find_faces(picture)) {
    if (is_selected(face.eyes, selection) &&
        (!largest || eye_distance(face.eyes) > eye_distance(*largest)))
      largest = face.eyes;
  }
  return largest;
}

void remember_faces(const Call& call) {
  for (const Option& option : face_options(call)) {
    gimp_attach_parasite(
        text_parasite(faces_parasite(call, option.name), 0, value_text(option.value())).get());
  }
}

void recall_faces(const Call& call) {
  for (const Option& option : face_options(call)) {
    const OwnedParasite kept(gimp_get_parasite(faces_parasite(call, option.name).c_str()));
    option.set_text(kept ? parasite_text(kept.get()) : value_text(option.default_value()));
  }
}

}  // namespace facesketch::plugin
