// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/earlier.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/convert/following.h"
#include "core/image/warp.h"
#include "plugin/layers/placement.h"
#include "plugin/layers/register_path.h"

namespace facesketch::plugin {

namespace {

// A group that is dragged to another image would find some other layer under its source's tattoo.
constexpr const char* kSourceParasite = "facesketch-source";
constexpr const char* kMadeFromParasite = "facesketch-made-from";
// The name of the group's register path. That of a print is followed by its Page.
constexpr const char* kRegisterParasite = "facesketch-register";
constexpr const char* kPrintParasite = "facesketch-print";

Source read_whole(Item layer) {
  return read_source_with_photos(gimp_item_get_image(layer), layer, Selection::kIgnored);
}

// Of copies, the one with the tattoo, and else the lowest.
Item marked_in(Image image, Item group, const Recipe& recipe) {
  const std::string name = text_attached(group, kMadeFromParasite);
  Item found = kNoItem;
  for (const Item layer : all_layers(image)) {
    if (name.empty() || text_attached(layer, kSourceParasite) != name) continue;
    if (static_cast<int>(gimp_item_get_tattoo(layer)) == recipe.source) return layer;
    found = layer;
  }
  return found;
}

// A group that names no source was put directly above it.
Item fitting_below(Item group) {
  const std::vector<Item> layers =
      layers_in(gimp_item_get_image(group), gimp_item_get_parent(group));
  const auto found =
      std::find_if(std::ranges::find(layers, group) + 1, layers.end(), [&](Item layer) {
        return bounds_in_image(layer).size() == bounds_of_result(group).size() &&
               !direction_of(layer);
      });
  return found != layers.end() ? *found : kNoItem;
}

// A photo that was closed and opened again has no mark, but is known by its looks.
Item in_another_image(Item group, const Recipe& recipe) {
  std::vector<Image> images = open_images();
  std::erase(images, gimp_item_get_image(group));
  for (const Image image : images) {
    if (const Item layer = marked_in(image, group, recipe); layer != kNoItem) return layer;
  }

  for (const Image image : images) {
    for (const Item layer : all_layers(image)) {
      if (bounds_in_image(layer).size() != recipe.picture || base_type(image) == GIMP_INDEXED ||
          direction_of(layer))
        continue;
      if (fingerprint_of(read_whole(layer).picture) == recipe.fingerprint) return layer;
    }
  }
  return kNoItem;
}

// What is done to a print's image is done to the hidden copy of its photo too. All but a crop can
// be undone.
bool is_whole_copy(Item copy, const Recipe& recipe, const Print& print) {
  constexpr double kRounding = 2;
  const cv::Size2d expected =
      transformed(print.image_from_page, cv::Rect2d({}, cv::Size2d(recipe.picture))).size();
  const cv::Size2d gap = cv::Size2d(bounds_in_image(copy).size()) - expected;
  return std::abs(gap.width) < kRounding && std::abs(gap.height) < kRounding;
}

void undo_edits(const Print& print, cv::Size original, Source& copy) {
  const cv::Matx22d edit = print.image_from_page.get_minor<2, 2>(0, 0);
  const cv::Matx23d way = std::ranges::min(
      ways_to_lay(original, copy.picture.size()), {},
      [&](const cv::Matx23d& own) { return cv::norm(own.get_minor<2, 2>(0, 0) - edit); });
  if (way == shifting({})) return;
  copy.picture = warp(copy.picture, inverted(way), original);
  if (!copy.alpha.empty()) copy.alpha = warp(copy.alpha, inverted(way), original);
  copy.photos.clear();
}

// A mark that is not saved leaves another image than the group's clean.
void mark_as_source(Item source, bool beside_group) {
  const OwnedParasite mark(gimp_item_get_parasite(source, kSourceParasite));
  if (mark && (!beside_group || gimp_parasite_is_persistent(mark.get()) != FALSE)) return;
  g_autofree char* name =
      mark ? g_strdup(parasite_text(mark.get()).c_str()) : g_uuid_string_random();
  if (beside_group) return attach_text(source, kSourceParasite, name);
  gimp_item_attach_parasite(source, text_parasite(kSourceParasite, 0, name).get());
}

std::string register_of(Item group) { return text_attached(group, kRegisterParasite); }

}  // namespace

Item earlier_result(Item layer, Direction direction) {
  while (layer != kNoItem && direction_of(layer) != direction) layer = gimp_item_get_parent(layer);
  return layer;
}

Item source_of(Item group) {
  const Recipe recipe = recipe_of(group);
  const std::optional<Print> print = print_of(group);
  Item source = recipe.source != 0 ? marked_in(gimp_item_get_image(group), group, recipe)
                                   : fitting_below(group);
  if (source != kNoItem && (!print || is_whole_copy(source, recipe, *print))) return source;
  if ((print || recipe.options.page.makes_a_page()) && !recipe.picture.empty()) {
    source = in_another_image(group, recipe);
    if (source != kNoItem) return source;
    throw Error(Fault::kUnsuited,
                format(_("The picture that “%s” was made from is not open. Open it (it has %d×%d "
                         "pixels), and try again."),
                       name_of(group).c_str(), recipe.picture.width, recipe.picture.height));
  }
  throw Error(Fault::kUnsuited,
              format(_("The layer that “%s” was made from is not in this image. Bring it back with "
                       "Undo, or add it as a layer, select that, and make a new group."),
                     name_of(group).c_str()));
}

cv::Rect bounds_of_result(Item group) {
  const Item lowest = member_of(group, kInitialLayer);
  return bounds_in_image(lowest != kNoItem ? lowest : group);
}

std::optional<Print> print_of(Item group) {
  std::vector<int> numbers;
  for (const std::string& word : split(text_attached(group, kPrintParasite), " "))
    numbers.push_back(cvRound(parse_pixels(word).value_or(0)));
  if (numbers.size() != 6) return std::nullopt;
  const Page page{{numbers[0], numbers[1]}, {numbers[2], numbers[3], numbers[4], numbers[5]}};
  const cv::Rect bounds = bounds_of_result(group);
  const std::optional<cv::Matx23d> where =
      read_register(gimp_item_get_image(group), register_of(group), page.size);
  if (page.region.empty() || (!where && bounds.size() != page.size)) return std::nullopt;
  return Print{page, where.value_or(shifting(bounds.tl()))};
}

EarlierSource read_source_of(Item group) {
  const Recipe recipe = recipe_of(group);
  EarlierSource earlier{read_whole(source_of(group)), {}};
  Source& source = earlier.source;
  const Image image = gimp_item_get_image(group);
  if (const std::optional<Print> print = print_of(group)) {
    if (source.image == image) undo_edits(*print, recipe.picture, source);
  } else if (const auto where = read_register(image, register_of(group), recipe.picture)) {
    earlier.hints = {chained(shifting(-source.bounds.tl()), *where)};
  } else if (is_old_and_unmoved(group) &&
             (recipe.options.page.makes_a_page() ||
              source.bounds.size() == bounds_of_result(group).size())) {
    earlier.hints = {shifting({})};
  }
  return earlier;
}

LocalChange selected_in(Item group, const Source& source) {
  const Image image = gimp_item_get_image(group);
  const std::optional<Print> print = print_of(group);
  const cv::Rect bounds = print ? bounds_of_result(group) : source.bounds;
  const cv::Mat1b selection = read_selection(image, bounds);
  if (selection.empty()) return {};
  LocalChange within = around_selection(selection);
  if (!print) return within;
  const cv::Matx23d source_from_result = inverted(
      chained(shifting(-bounds.tl()), chained(print->image_from_page, print->page.from_picture())));
  for (std::vector<cv::Point2f>& ring : within.outline)
    cv::transform(ring, ring, source_from_result);
  within.feather = static_cast<float>(within.feather * scale_of(source_from_result));
  return within;
}

void record(Item group, const Recipe& made, Item source, const std::optional<Print>& print) {
  const Image image = gimp_item_get_image(group);
  mark_as_source(source, gimp_item_get_image(source) == image);
  attach_text(group, kMadeFromParasite, text_attached(source, kSourceParasite));
  Recipe recipe = made;
  recipe.source = static_cast<int>(gimp_item_get_tattoo(source));
  attach_text(group, kRecipeParasite, recipe_text(recipe));

  const std::string earlier = register_of(group);
  if (print) {
    const auto& [size, region, margin] = print->page;
    attach_text(group, kPrintParasite,
                format("%d %d %d %d %d %d", size.width, size.height, region.x, region.y,
                       region.width, region.height));
    attach_text(group, kRegisterParasite,
                add_register(image, print->image_from_page, size, earlier));
  } else if (made.options.faces.has_places() || !made.options.local.empty()) {
    attach_text(group, kRegisterParasite,
                add_register(image, shifting(bounds_in_image(source).tl()), made.picture, earlier));
  } else {
    remove_register(image, earlier);
  }
}

}  // namespace facesketch::plugin
