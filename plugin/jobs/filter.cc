// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/filter.h"

#include "core/base/labels.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/subject/segmentation.h"
#include "plugin/call/owned.h"
#include "plugin/call/styles.h"
#include "plugin/layers/earlier.h"
#include "plugin/layers/result.h"
#include "plugin/layers/source.h"

#include <optional>

namespace facesketch::plugin {

const char* filter_title(Direction direction) {
  return direction == Direction::kToSketch ? _("Photo to Sketch") : _("Sketch to Photo");
}

namespace {

Resolution resolution_of(Image image) {
  Resolution resolution;
  gimp_image_get_resolution(image, &resolution.across, &resolution.down);
  return resolution;
}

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

}  // namespace

Item convert_layer(const Call& call, Item earlier, const FilterSettings& settings,
                   const RetouchingOptions& retouching) {
  const ConvertOptions& options = settings.options;
  const bool for_a_person = call.mode != GIMP_RUN_NONINTERACTIVE;
  const Progress progress = gimp_progress(filter_title(settings.direction));
  const std::future<void> networks = load_networks_meanwhile();
  const Source source = read_source(call);
  if (options.photo.in_colour() && base_type(source.image) == GIMP_GRAY) {
    throw Error(Fault::kUnsuited,
                _("A greyscale image cannot hold colour. Convert it with Image > Mode > RGB."));
  }
  const auto style = load_style(settings.model, settings.direction);
  const Conversion conversion = convert(source, *style, options, progress.part(0, 0.3));
  // A selection chooses among the faces, and will be gone by the time that they are drawn again.
  FilterSettings made = settings;
  if (!source.selection.empty()) made.options.faces.left_out = conversion.left_out;

  cv::Rect bounds = source.bounds;
  std::optional<NewImage> page;
  if (earlier != kNoItem && bounds_of_result(earlier).size() == conversion.page.size) {
    bounds = bounds_of_result(earlier);
  } else if (options.page.makes_a_page()) {
    bounds = {{}, conversion.page.size};
    page.emplace(bounds.size(), source.image);
  }
  const Image image = page ? page->get() : source.image;
  Item group = earlier;
  std::string note;
  {
    ResultGroup result(image, bounds, settings.direction, options, for_a_person);
    result.fill(conversion, progress.part(0.3, 1));
    const UndoStep step(image);
    const Item below = page ? page->add_source(source_layer(call)) : source_layer(call);
    if (page || earlier == kNoItem) {
      group = result.insert_above(below);
    } else {
      note = redraw(earlier, result);
    }
    link_to_source(group, below);
    if (settings.direction == Direction::kToPhoto) label_image(image, kSyntheticLabel);
    attach_text(group, kRecipeParasite,
                recipe_text(made, style->model(), conversion.eyes(), below));
    if (options.sketch.background == Background::kTransparent && source.selection.empty())
      gimp_item_set_visible(below, FALSE);
    const Resolution own = resolution_of(image);
    const Resolution wanted = options.page.resolution(own);
    if (wanted.across != own.across || wanted.down != own.down)
      gimp_image_set_resolution(image, wanted.across, wanted.down);
    add_retouching(image, bounds.tl(), conversion, retouching, for_a_person);
    select_layer(image, group);
  }
  if (page) page->keep(for_a_person);
  gimp_progress_update(1);
  // A dialog has said the conversion's note already.
  if (!call.interactive()) note += conversion.note();
  if (!note.empty()) gimp_message(note.c_str());
  return group;
}

}  // namespace facesketch::plugin
