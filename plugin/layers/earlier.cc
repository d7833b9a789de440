// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/earlier.h"

#include <algorithm>

#include "core/base/text.h"
#include "plugin/call/owned.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"
#include "plugin/layers/recipe.h"

namespace facesketch::plugin {
namespace {

// A group that is dragged to another image would find some other layer under its source's tattoo.
constexpr const char* kSourceParasite = "facesketch-source";
constexpr const char* kMadeFromParasite = "facesketch-made-from";

std::string role_of(Item layer) {
  const std::string role = text_attached(layer, kRoleParasite);
  return role.substr(0, role.find('\n'));
}

// Release 0.1 marked none of its layers, so they are known by their names.
Item member(Item group, const LayerKind& kind) {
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

bool is_as_we_left_it(Item layer, const LayerKind& kind) {
  StagedLayer now{kind, layer};
  for (const cv::Rect& strip : strips_of(bounds_in_image(layer).size()))
    now.sum += strip_sum(strip.tl(), read_pixels(layer, strip, stored_format(layer)));
  return text_attached(layer, kRoleParasite) == now.role();
}

void copy_pixels(Item from, Item to) {
  const Babl* format = stored_format(from);
  const cv::Size size = bounds_in_image(from).size();
  for (const cv::Rect& strip : strips_of(size))
    write_pixels(to, strip.tl(), read_pixels(from, strip, format), format);
  gimp_drawable_update(to, 0, 0, size.width, size.height);
}

// Resizing gives the layer new pixels and puts its old ones on the undo stack, whatever is
// selected.
void overwrite(Item layer, const StagedLayer& staged) {
  const cv::Size size = bounds_in_image(staged.layer).size();
  if (gimp_layer_resize(layer, size.width + 1, size.height, 0, 0) == FALSE) {
    throw Error(Fault::kUnsuited, format(_("The layer “%s” is locked. Unlock it to draw it again."),
                                         name_of(layer).c_str()));
  }
  gimp_layer_resize(layer, size.width, size.height, 0, 0);
  gimp_layer_add_alpha(layer);
  copy_pixels(staged.layer, layer);
  attach_text(layer, kRoleParasite, staged.role());
}

void set_aside(Item layer, const std::string& name, const ResultGroup& fresh) {
  gimp_item_set_name(layer, format(fresh.shown(N_("%s (before)")), name.c_str()).c_str());
  gimp_item_set_visible(layer, FALSE);
  gimp_item_detach_parasite(layer, kRoleParasite);
}

// In release 0.1, Strokes was one layer. The group that takes its place is shown as it was.
void take_the_place_of(Item layer, Item group) {
  gimp_layer_set_opacity(group, gimp_layer_get_opacity(layer));
  gimp_item_set_visible(group, gimp_item_get_visible(layer));
  const Item mask = gimp_layer_get_mask(layer);
  if (mask == kNoItem || bounds_in_image(layer) != bounds_in_image(group)) return;
  const Item copy = gimp_layer_create_mask(group, GIMP_ADD_MASK_WHITE);
  copy_pixels(mask, copy);
  gimp_layer_add_mask(group, copy);
}

class Redrawing {
 public:
  Redrawing(Item group, const ResultGroup& fresh)
      : image_(gimp_item_get_image(group)),
        group_(group),
        fresh_(fresh),
        strokes_(member(group, kStrokesGroup)) {}

  std::string run() {
    std::vector<Item> members;
    std::vector<bool> intact;
    for (const StagedLayer& staged : fresh_.layers()) {
      members.push_back(member(group_, staged.kind));
      intact.push_back(members.back() != kNoItem && is_as_we_left_it(members.back(), staged.kind));
    }
    // If none is intact, the whole image was scaled or converted, or paint cannot be told.
    const bool knows_paint = std::ranges::count(intact, true) > 0;
    const Item old_strokes = strokes_ != kNoItem && gimp_item_is_group(strokes_) == FALSE
                                 ? std::exchange(strokes_, kNoItem)
                                 : kNoItem;
    std::string note = knows_paint ? ""
                                   : _("The earlier layers may have been painted on, so they are "
                                       "kept in the group, hidden.");
    for (size_t i = 0; i < members.size(); ++i) {
      const StagedLayer& staged = fresh_.layers()[i];
      if (members[i] == kNoItem) {
        insert(staged, i > 0 ? members[i - 1] : kNoItem);
        members[i] = staged.layer;
      } else if (!intact[i] && knows_paint) {
        note += keep_painted(members[i], staged);
      } else {
        if (!intact[i]) keep_a_copy(members[i]);
        overwrite(members[i], staged);
      }
    }
    if (old_strokes != kNoItem) {
      const std::string name = name_of(old_strokes);
      take_the_place_of(old_strokes, strokes_);
      set_aside(old_strokes, name, fresh_);
      gimp_item_set_name(strokes_, name.c_str());
    }
    for (const LayerKind& topmost : {kEraserLayer, kCaptionLayer}) remove_if_unwanted(topmost);
    attach_text(group_, kRoleParasite, "result");
    return note;
  }

 private:
  void insert(const StagedLayer& staged, Item below) {
    const bool inner = staged.kind.group != nullptr;
    if (inner && strokes_ == kNoItem) {
      strokes_ = fresh_.named_group(staged.kind.group->name);
      insert_layer_above(image_, strokes_, below);
    }
    const bool above_inner = below != kNoItem && Item(gimp_item_get_parent(below)) == strokes_;
    if (below == kNoItem || (inner && !above_inner)) {
      const Item parent = inner ? strokes_ : group_;
      gimp_image_insert_layer(image_, staged.layer, parent,
                              static_cast<int>(layers_in(image_, parent).size()));
    } else {
      insert_layer_above(image_, staged.layer, above_inner && !inner ? strokes_ : below);
    }
  }

  [[nodiscard]] std::string keep_painted(Item layer, const StagedLayer& staged) const {
    gimp_item_detach_parasite(layer, kRoleParasite);
    gimp_item_set_name(staged.layer,
                       format(fresh_.shown(N_("%s (redrawn)")), name_of(layer).c_str()).c_str());
    gimp_item_set_visible(staged.layer, FALSE);
    insert_layer_above(image_, staged.layer, layer);
    return format(_("“%s” has been painted on, so it stays as it is. The new one is above it, "
                    "hidden."),
                  name_of(layer).c_str()) +
           "\n";
  }

  void keep_a_copy(Item layer) const {
    const Item copy = gimp_layer_copy(layer);
    set_aside(copy, name_of(layer), fresh_);
    gimp_image_insert_layer(image_, copy, group_,
                            static_cast<int>(layers_in(image_, group_).size()));
  }

  void remove_if_unwanted(const LayerKind& kind) const {
    const Item layer = member(group_, kind);
    if (layer == kNoItem || std::string_view(fresh_.layers().back().kind.name) == kind.name) return;
    if (!is_as_we_left_it(layer, kind)) return set_aside(layer, name_of(layer), fresh_);
    gimp_image_remove_layer(image_, layer);
  }

  Image image_;
  Item group_;
  const ResultGroup& fresh_;
  Item strokes_;
};

}  // namespace

Item earlier_result(Item layer, Direction direction) {
  while (layer != kNoItem && !Recipe(layer).makes(direction)) layer = gimp_item_get_parent(layer);
  return layer;
}

Item source_of(Item group) {
  const Image image = gimp_item_get_image(group);
  const int tattoo = Recipe(group).source_tattoo();
  const cv::Size size = bounds_of_result(group).size();
  const auto fits = [&](Item layer) { return bounds_in_image(layer).size() == size; };
  const Item marked = tattoo != 0 ? Item(gimp_image_get_layer_by_tattoo(image, tattoo)) : kNoItem;
  if (marked != kNoItem &&
      text_attached(marked, kSourceParasite) == text_attached(group, kMadeFromParasite))
    return marked;
  // A group that names no source was put directly above it.
  const std::vector<Item> layers = layers_in(image, gimp_item_get_parent(group));
  for (auto layer = std::ranges::find(layers, group) + 1; tattoo == 0 && layer != layers.end();
       ++layer) {
    if (fits(*layer) && text_attached(*layer, kRecipeParasite).empty()) return *layer;
  }
  throw Error(Fault::kUnsuited,
              format(_("The layer that “%s” was made from is not in this image. Bring it back with "
                       "Undo, or add it as a layer, select that, and make a new group."),
                     name_of(group).c_str()));
}

void link_to_source(Item group, Item source) {
  if (text_attached(source, kSourceParasite).empty()) {
    g_autofree char* name = g_uuid_string_random();
    attach_text(source, kSourceParasite, name);
  }
  attach_text(group, kMadeFromParasite, text_attached(source, kSourceParasite));
}

cv::Rect bounds_of_result(Item group) {
  const Item lowest = member(group, kInitialLayer);
  return bounds_in_image(lowest != kNoItem ? lowest : group);
}

std::string redraw(Item group, const ResultGroup& fresh) { return Redrawing(group, fresh).run(); }

}  // namespace facesketch::plugin
