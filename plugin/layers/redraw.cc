// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/layers/redraw.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/placement.h"

namespace facesketch::plugin {

namespace {

// A lock on a group holds for all within it.
void check_unlocked(Item layer) {
  for (; layer != kNoItem; layer = gimp_item_get_parent(layer)) {
    if (gimp_item_get_lock_content(layer) == FALSE && gimp_item_get_lock_position(layer) == FALSE)
      continue;
    throw Error(Fault::kUnsuited, format(_("The layer “%s” is locked. Unlock it to draw it again."),
                                         name_of(layer).c_str()));
  }
}

void copy_pixels(Item from, Item to) {
  const Babl* format = stored_format(from);
  const cv::Size size = bounds_in_image(from).size();
  for (const cv::Rect& strip : strips_of(size))
    write_pixels(to, strip.tl(), read_pixels(from, strip, format), format);
  gimp_drawable_update(to, 0, 0, size.width, size.height);
}

// Resizing gives the layer new pixels and puts its old ones on the undo stack, whatever is
// selected. Its mask stays where it is.
void overwrite(Item layer, const StagedLayer& staged) {
  const cv::Rect bounds = bounds_in_image(staged.layer);
  const cv::Point kept = bounds_in_image(layer).tl() - bounds.tl();
  gimp_layer_resize(layer, bounds.width + 1, bounds.height, kept.x, kept.y);
  gimp_layer_resize(layer, bounds.width, bounds.height, 0, 0);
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
        strokes_(member_of(group, kStrokesGroup)),
        conditions_(conditions_in(group)) {}

  std::string run() {
    std::vector<Item> members;
    for (const StagedLayer& staged : fresh_.layers())
      members.push_back(member_of(group_, staged.kind));
    check_locks();
    const Item old_strokes = strokes_ != kNoItem && gimp_item_is_group(strokes_) == FALSE
                                 ? std::exchange(strokes_, kNoItem)
                                 : kNoItem;
    std::string note;
    bool kept_copies = false;
    for (size_t i = 0; i < members.size(); ++i) {
      const StagedLayer& staged = fresh_.layers()[i];
      if (members[i] == kNoItem) {
        insert(staged, i > 0 ? members[i - 1] : kNoItem);
        members[i] = staged.layer;
        continue;
      }
      const Condition condition = conditions_.at(staged.kind.name);
      if (condition == Condition::kUnknown) keep_a_copy(members[i]);
      kept_copies |= condition == Condition::kUnknown;
      if (condition == Condition::kPainted) note += keep_painted(members[i], staged);
      if (condition != Condition::kPainted) overwrite(members[i], staged);
    }
    if (old_strokes != kNoItem) {
      const std::string name = name_of(old_strokes);
      take_the_place_of(old_strokes, strokes_);
      set_aside(old_strokes, name, fresh_);
      gimp_item_set_name(strokes_, name.c_str());
    }
    for (const LayerKind& topmost : {kEraserLayer, kCaptionLayer}) remove_if_unwanted(topmost);
    attach_text(group_, kRoleParasite, "result");
    return note + (kept_copies ? _("The earlier layers may have been painted on, so they are kept "
                                   "in the group, hidden.")
                               : "");
  }

 private:
  void check_locks() const {
    check_unlocked(strokes_ != kNoItem ? strokes_ : group_);
    for (const auto& [name, condition] : conditions_) {
      if (condition != Condition::kPainted)
        check_unlocked(member_of(group_, {name.c_str(), nullptr, {}}));
    }
  }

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
    const Item layer = member_of(group_, kind);
    if (layer == kNoItem || std::string_view(fresh_.layers().back().kind.name) == kind.name) return;
    if (conditions_.at(kind.name) != Condition::kIntact)
      return set_aside(layer, name_of(layer), fresh_);
    gimp_image_remove_layer(image_, layer);
  }

  Image image_;
  Item group_;
  const ResultGroup& fresh_;
  Item strokes_;
  std::map<std::string, Condition> conditions_;
};

}  // namespace

std::string redraw(Item group, const ResultGroup& fresh) { return Redrawing(group, fresh).run(); }

}  // namespace facesketch::plugin
