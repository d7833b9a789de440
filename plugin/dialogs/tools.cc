// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/tools.h"

#include "core/base/text.h"
#include "core/subject/cast.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

namespace {

std::vector<std::pair<Tool, std::string>> tools_for(Direction direction) {
  const bool sketch = direction == Direction::kToSketch;
  std::vector<std::pair<Tool, std::string>> tools = {{{Tool::Kind::kFaces}, _("Faces")}};
  if (sketch) tools.emplace_back(Tool{Tool::Kind::kGaze}, _("Gaze"));
  for (const BrushName& name : brush_names()) {
    if (sketch || corrects_outline(name.brush) || corrects_parts(name.brush))
      tools.emplace_back(Tool{Tool::Kind::kBrush, name.brush},
                         format(_("Brush: %s"), _(name.label)));
  }
  // Last, since passing over it would show the whole page.
  tools.emplace_back(Tool{Tool::Kind::kPage}, _("Page"));
  return tools;
}

// Whether there was one.
bool forget_place(size_t index, const std::vector<Eyes>& heads, std::vector<cv::Point2f>& places) {
  return std::erase_if(places, [&](cv::Point2f at) { return person_at(heads, at) == index; }) > 0;
}

}  // namespace

std::string Tool::advice(size_t heads, bool one_picked) const {
  if (kind == Kind::kGaze) return _("Drag an iris to where it should look.");
  if (kind == Kind::kPage)
    return _("Drag the sitter across the page, and turn the wheel to scale.");
  if (kind == Kind::kBrush)
    return _(std::ranges::find(brush_names(), brush, &BrushName::brush)->help) + std::string(".");
  if (heads == 0)
    return _("No face is seen from the front. To add one, click the centre of each eye.");
  if (heads == 1) return _("If the markers are not on the eyes, drag them there.");
  if (one_picked) return _("Only this face is used. Click it again to use them all.");
  return _(
      "Click a face to use it alone; Shift-click to leave it out; Ctrl-click if it is no face. To "
      "add one, click both its eyes.");
}

GtkWidget* tool_row(Settings& settings, ConvertOptions& options, Direction direction,
                    const std::function<void(Tool)>& chosen,
                    const std::function<void(double)>& resized) {
  constexpr double kSmallest = 3;
  constexpr double kUsual = 14;
  constexpr double kLargest = 80;
  const auto tools = tools_for(direction);
  GtkWidget* list = gtk_combo_box_text_new();
  for (const auto& [tool, label] : tools)
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(list), label.c_str());
  gtk_combo_box_set_active(GTK_COMBO_BOX(list), 0);

  GtkAdjustment* radius = GTK_ADJUSTMENT(gtk_adjustment_new(kUsual, kSmallest, kLargest, 1, 5, 0));
  GtkWidget* size =
      with_tooltip(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, radius), _("The size of the brush"));
  g_object_set(size, "draw-value", FALSE, "sensitive", FALSE, nullptr);
  on(radius, "value-changed", [=] { resized(gtk_adjustment_get_value(radius)); });
  resized(kUsual);
  on(list, "changed", [=] {
    const Tool tool = tools.at(chosen_in(list)).first;
    gtk_widget_set_sensitive(size, static_cast<gboolean>(tool.kind == Tool::Kind::kBrush));
    chosen(tool);
  });

  GtkWidget* undo = icon_button(
      GIMP_ICON_EDIT_UNDO,
      _("Take back the last brush stroke, and then the last change within a selection"), [&] {
        options.faces.touch_ups.empty() ? options.local.pop_back()
                                        : options.faces.touch_ups.pop_back();
        settings.changed();
      });
  settings.watch([undo, &options] {
    gtk_widget_set_sensitive(
        undo, static_cast<gboolean>(!options.faces.touch_ups.empty() || !options.local.empty()));
  });
  return row({label_for(list, _("_Use")), list, growing(size), undo});
}

void place_eyes(const Eyes& eyes, const std::vector<Eyes>& heads, FaceChoice& choice) {
  const auto same = [&](const Eyes& other) { return same_face(other, eyes); };
  if (std::ranges::none_of(heads, same)) choice.face_at.clear();
  std::erase_if(choice.eyes, same);
  choice.eyes.push_back(eyes);
  choice.aligned = false;
}

void place_irises(const Eyes& irises, FaceChoice& choice) {
  std::erase_if(choice.irises, [&](const Eyes& other) { return same_face(other, irises); });
  choice.irises.push_back(irises);
}

void click_head(size_t index, unsigned modifiers, const std::vector<Eyes>& heads,
                FaceChoice& choice) {
  const Eyes& head = heads.at(index);
  const bool was_picked = forget_place(index, heads, choice.face_at);
  const bool was_left_out = forget_place(index, heads, choice.left_out_at);
  choice.face_at.clear();
  if ((modifiers & GDK_CONTROL_MASK) != 0) {
    std::erase_if(choice.eyes, [&](const Eyes& other) { return same_face(other, head); });
    choice.false_faces.push_back(head);
  } else if (heads.size() > 1 && (modifiers & GDK_SHIFT_MASK) != 0) {
    if (!was_left_out) choice.left_out_at.push_back(between(head));
  } else if (heads.size() > 1) {
    choice.left_out_at.clear();
    if (!was_picked) choice.face_at = {between(head)};
  }
}

void move_sitter(cv::Point2d by, double factor, PageOptions& page) {
  const auto tidy = [](double value, const Range& range) {
    return std::round(1000 * std::clamp(value, range.min, range.max)) / 1000;
  };
  page.zoom = tidy(page.zoom * factor, find_option(option_table(page), "zoom").valid);
  page.shift = {tidy(page.shift.x + by.x, {-1, 1}), tidy(page.shift.y + by.y, {-1, 1})};
}

}  // namespace facesketch::plugin
