// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/filter.h"

#include <optional>

#include "core/base/labels.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "plugin/call/owned.h"
#include "plugin/call/styles.h"
#include "plugin/layers/label.h"
#include "plugin/layers/redraw.h"
#include "plugin/layers/result.h"

namespace facesketch::plugin {

namespace {

// An image that is deleted again unless it is kept.
class NewImage {
 public:
  NewImage(cv::Size size, Image like)
      : image_(gimp_image_new_with_precision(size.width, size.height, GIMP_RGB, kEncoded8Bits)) {
    gimp_image_undo_disable(image_);
    const Resolution own = resolution_of(like);
    gimp_image_set_resolution(image_, own.across, own.down);
  }
  ~NewImage() {
    if (!kept_) gimp_image_delete(image_);
  }
  NewImage(const NewImage&) = delete;
  NewImage& operator=(const NewImage&) = delete;

  [[nodiscard]] Image get() const { return image_; }

  // Hidden, so that the result can be drawn again from it.
  [[nodiscard]] Item add_source(Item source) const {
    const Item copy = gimp_layer_new_from_drawable(source, image_);
    gimp_item_set_name(copy, name_of(source).c_str());
    gimp_item_set_visible(copy, FALSE);
    gimp_image_insert_layer(image_, copy, kNoItem, 0);
    return copy;
  }

  void keep(bool show) {
    kept_ = true;
    gimp_image_undo_enable(image_);
    if (show) gimp_display_new(image_);
  }

 private:
  Image image_;
  bool kept_ = false;
};

struct Destination {
  Item group;  // to draw again, or kNoItem
  cv::Rect bounds;
  bool new_image = false;
  std::optional<Print> print{};
};

Destination destination_of(const Sitter& sitter, const Page& page, const PageOptions& options) {
  const Item earlier = sitter.earlier;
  const cv::Rect bounds = earlier != kNoItem ? bounds_of_result(earlier) : cv::Rect();
  const std::optional<Print> print = earlier != kNoItem ? print_of(earlier) : std::nullopt;
  if (print && print->page.size == page.size)
    return {earlier, bounds, false, Print{page, print->image_from_page}};
  const bool was_print =
      print || (earlier != kNoItem && recipe_of(earlier).options.page.makes_a_page());
  if (!options.makes_a_page() && !was_print) {
    // Layers that the user has only moved stay where they are.
    return {earlier, bounds.size() == page.size ? bounds : sitter.source.bounds};
  }
  if (was_print && !print && bounds.size() == page.size)
    return {earlier, bounds, false, Print{page, shifting(bounds.tl())}};
  return {kNoItem, {{}, page.size}, true, Print{page, shifting({})}};
}

}  // namespace

const char* filter_title(Direction direction) {
  return direction == Direction::kToSketch ? _("Photo to Sketch") : _("Sketch to Photo");
}

Sitter read_sitter(const Call& call, Direction direction) {
  const Item layer = source_layer(call);
  const Item earlier = earlier_result(layer, direction);
  if (earlier == kNoItem)
    return {{read_source_with_photos(call.image, layer, Selection::kHeeded), {}}, layer, kNoItem};
  return {read_source_of(earlier), source_of(earlier), earlier};
}

Item convert_layer(const Call& call, const Sitter& sitter, Recipe& recipe,
                   const RetouchingOptions& retouching) {
  constexpr double kPlanning = 0.3;  // of the time
  const ConvertOptions options = recipe.options;
  const Source& source = sitter.source;
  const bool for_a_person = call.mode != GIMP_RUN_NONINTERACTIVE;
  const Progress progress = gimp_progress(filter_title(recipe.direction));
  if (options.photo.in_colour() && source.grey && !options.page.makes_a_page()) {
    throw Error(Fault::kUnsuited,
                _("A greyscale image cannot hold colour. Convert it with Image > Mode > RGB."));
  }
  const auto style = load_style(recipe.model, recipe.direction);
  const Conversion conversion = convert(source, *style, options, progress.part(0, kPlanning));
  recipe = as_made(recipe, style->model(), source.picture, conversion);

  const Destination where = destination_of(sitter, conversion.page, options.page);
  std::optional<NewImage> fresh;
  if (where.new_image) fresh.emplace(where.bounds.size(), source.image);
  const Image image = fresh                    ? fresh->get()
                      : where.group != kNoItem ? gimp_item_get_image(where.group)
                                               : source.image;
  const cv::Matx23d result_from_page =
      where.print ? chained(shifting(-where.bounds.tl()), where.print->image_from_page)
                  : shifting({});
  Item group = where.group;
  std::string note;
  {
    ResultGroup result(image, where.bounds, recipe.direction, options, for_a_person);
    result.fill(conversion, progress.part(kPlanning, 1), result_from_page);
    const UndoStep step(image);
    const Item below =
        fresh && retouching.keep_photo ? fresh->add_source(sitter.layer) : sitter.layer;
    const bool beside_source = gimp_item_get_image(below) == image;
    if (group != kNoItem) note = redraw(group, result);
    if (group == kNoItem) group = result.insert_above(beside_source ? below : kNoItem);
    record(group, recipe, below, where.print);
    if (recipe.direction == Direction::kToPhoto) label_image(image, kSyntheticLabel);
    if (options.sketch.background == Background::kTransparent && source.selection.empty() &&
        beside_source)
      gimp_item_set_visible(below, FALSE);
    const Resolution own = resolution_of(image);
    const Resolution wanted = options.page.resolution(own);
    // A print that has been scaled keeps the resolution that the user gave it.
    if (scale_of(result_from_page) == 1 && (wanted.across != own.across || wanted.down != own.down))
      gimp_image_set_resolution(image, wanted.across, wanted.down);
    add_retouching(image, where.bounds, result_from_page, conversion, retouching, for_a_person);
    select_layer(image, group);
  }
  if (fresh) fresh->keep(for_a_person);
  gimp_progress_update(1);
  // A dialog has said the conversion's note already.
  if (!call.interactive()) note += conversion.note();
  if (!note.empty()) gimp_message(note.c_str());
  return group;
}

}  // namespace facesketch::plugin
