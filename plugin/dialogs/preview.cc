// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/preview.h"

#include "core/base/text.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/as_shown.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

Preview::Preview(Source source, Settings& settings, FilterSettings& filter,
                 std::function<void(bool)> usable)
    : source_(std::move(source)),

      settings_(settings),
      filter_(filter),
      usable_(std::move(usable)),
      picture_(
          {.eyes_placed = [this](const Eyes& eyes) { place(eyes); },
           .face_clicked = [this](int index, unsigned modifiers) { choose(index + 1, modifiers); },
           .view_changed = [this] { refresh(); },
           .brushed =
               [this](const std::vector<cv::Point2f>& points, float radius) {
                 filter_.options.faces.touch_ups.push_back({tool_ == Tool::kKeep, radius, points});
                 settings_.changed();
               }}),
      worker_([this](const Error& error) { show_failure(error); }) {}

GtkWidget* Preview::widget() {
  GtkWidget* area = picture_.widget({480, 410});
  picture_.show(source_.picture);
  status_ = note(_("Looking for faces…"));
  gtk_widget_set_size_request(status_, -1, 36);

  GtkWidget* compare = gtk_check_button_new_with_mnemonic(_("Be_fore and after"));
  with_tooltip(compare, _("Show the layer to the left of a line that you can drag"));
  on(compare, "toggled", [this, compare] {
    picture_.compare(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(compare)) != FALSE);
  });
  GtkWidget* automatic =
      button(_("Reset _Markers"), _("Go back to the faces that were found automatically"), [this] {
        filter_.options.faces = {.touch_ups = filter_.options.faces.touch_ups,
                                 .mask = filter_.options.faces.mask,
                                 .aligned = filter_.options.faces.aligned};
        settings_.changed();
      });
  settings_.watch([this, automatic] {
    const FaceChoice& choice = filter_.options.faces;
    gtk_widget_set_sensitive(automatic, !choice.eyes.empty() || choice.face != 0 ||
                                            !choice.left_out.empty() ||
                                            !choice.false_faces.empty());
    refresh();
  });
  return column({growing(area), row({picture_.zoom_buttons(), growing(compare), automatic}),
                 tools(), status_});
}

GtkWidget* Preview::tools() {
  GtkWidget* line = row({});
  GtkRadioButton* first = nullptr;
  const auto add = [&](Tool tool, const char* label, const char* tooltip) {
    GtkWidget* button = gtk_radio_button_new_with_mnemonic_from_widget(first, label);
    first = GTK_RADIO_BUTTON(button);
    on(button, "toggled", [=, this] {
      if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) == FALSE) return;
      tool_ = tool;
      picture_.use_brush(tool != Tool::kFaces);
      refresh();
    });
    pack(line, with_tooltip(button, tooltip));
  };
  add(Tool::kFaces, _("Faces"), _("Choose faces and correct their eyes"));
  add(Tool::kKeep, _("Keep"), _("Brush over what should be drawn too"));
  add(Tool::kRemove, _("Remo_ve"), _("Brush over what should not be drawn"));
  std::vector<TouchUp>& touch_ups = filter_.options.faces.touch_ups;
  GtkWidget* undo =
      icon_button(GIMP_ICON_EDIT_UNDO, _("Take back the last brush stroke"), [&touch_ups, this] {
        touch_ups.pop_back();
        settings_.changed();
      });
  settings_.watch([undo, &touch_ups] {
    gtk_widget_set_sensitive(undo, static_cast<gboolean>(!touch_ups.empty()));
  });
  pack(line, undo);
  return line;
}

void Preview::place(const Eyes& eyes) {
  FaceChoice& choice = filter_.options.faces;
  const auto same = [&](const Eyes& other) { return same_face(other, eyes); };
  // A new face changes the numbers of those to its right.
  if (std::ranges::none_of(found_, same)) {
    const auto moves = [&](int number) {
      return number > 0 && number <= std::ssize(found_) &&
             between(found_[number - 1]).x > between(eyes).x;
    };
    for (int& number : choice.left_out) number += moves(number) ? 1 : 0;
    choice.face = 0;
  }
  std::erase_if(choice.eyes, same);
  choice.eyes.push_back(eyes);
  choice.aligned = false;
  settings_.changed();
}

void Preview::drop(int number) {
  FaceChoice& choice = filter_.options.faces;
  const Eyes& eyes = found_.at(number - 1);
  std::erase_if(choice.eyes, [&](const Eyes& other) { return same_face(other, eyes); });
  choice.false_faces.push_back(eyes);
  std::erase(choice.left_out, number);
  for (int& other : choice.left_out) other -= other > number ? 1 : 0;
  choice.face = 0;
  settings_.changed();
}

void Preview::choose(int number, unsigned modifiers) {
  if ((modifiers & GDK_CONTROL_MASK) != 0) return drop(number);
  const bool leave_out = (modifiers & GDK_SHIFT_MASK) != 0;
  if (found_.size() < 2) return;
  FaceChoice& choice = filter_.options.faces;
  if (!leave_out) choice.left_out.clear();
  if (leave_out && std::erase(choice.left_out, number) == 0) choice.left_out.push_back(number);
  choice.face = leave_out || choice.face == number ? 0 : number;
  settings_.changed();
}

void Preview::refresh() {
  const std::optional<View> view = framed_ ? std::optional(picture_.view()) : std::nullopt;
  worker_.start([this, request = Request{filter_, view, tool_ != Tool::kFaces}](
                    const Worker::Link& link) { compute(request, link); });
}

// On the worker's thread. The stages are cached, so most calls redo only the last.
void Preview::compute(const Request& request, const Worker::Link& link) {
  FilterSettings filter = request.filter;
  if (!style_ || style_file_ != filter.model) {
    style_ = load_style(filter.model, filter.direction);
    style_file_ = filter.model;
    cache_ = {};
    looks_of_.reset();
    finished_.clear();
  }
  std::vector<Eyes> found;
  for (const Face& face : cache_.heads(source_, filter.options.faces).faces)
    found.push_back(face.eyes);
  link.post([this, found] { found_ = found; });
  const std::string wanted = options_text(option_table(filter.options)) + " ";
  for (const Finish finish : {Finish::kDraft, Finish::kFinished}) {
    if (finish == Finish::kDraft && wanted == finished_) continue;
    const Conversion conversion =
        convert(source_, *style_, filter.options, link.progress(), cache_, finish);
    if (finish == Finish::kFinished) finished_ = wanted;
    link.post(
        [this, chosen = conversion.eyes(), note = conversion.note()] { show_faces(chosen, note); });
    if (!request.view) return;
    const Shown shown =
        as_shown(conversion, source_, *request.view, request.with_outline, link.progress());
    link.post([this, shown] { picture_.show_result(shown.pixels, shown.region); });
    if (worker_.is_overtaken()) return;
  }
  if (filter.direction == Direction::kToSketch) draw_looks(filter, link);
}

void Preview::draw_looks(const FilterSettings& filter, const Worker::Link& link) {
  if (std::exchange(looks_of_, filter.options.faces) != filter.options.faces) looks_drawn_ = 0;
  ConvertOptions options = filter.options;
  for (; looks_drawn_ <= std::ssize(media()) && !worker_.is_overtaken(); ++looks_drawn_) {
    options.sketch = {.medium = looks_drawn_};
    const cv::Mat3b thumbnail =
        thumbnail_of(convert(source_, *style_, options, link.progress(), cache_, Finish::kDraft),
                     LookRow::thumbnail_size, link.progress());
    link.post([this, thumbnail, medium = looks_drawn_] { looks_.show(medium, thumbnail); });
  }
}

void Preview::show_faces(const std::vector<Eyes>& chosen, const std::string& note) {
  picture_.mark(chosen, found_.size() > 1 ? found_ : std::vector<Eyes>());
  set_note(status_, note.empty() ? advice() : note);
  usable_(true);
  if (!std::exchange(framed_, true)) picture_.fit_chosen_faces();
}

void Preview::show_failure(const Error& error) {
  const bool no_face = error.fault() == Fault::kNoFace;
  if (no_face) picture_.mark({}, found_);
  picture_.show_result({}, {});
  set_note(status_, no_face && found_.empty()
                        ? _("No face was found. Click the centre of each eye.")
                        : error.what());
  usable_(false);
}

std::string Preview::advice() const {
  if (tool_ != Tool::kFaces)
    return _("What is blue is not drawn. The brush snaps to edges; zoom in for finer work.");
  if (found_.empty())
    return _("No face is seen from the front. To add one, click the centre of each eye.");
  if (found_.size() == 1) return _("If the markers are not on the eyes, drag them there.");
  if (filter_.options.faces.face != 0)
    return _("Only this face is used. Click it again to use them all.");
  return _(
      "Click a face to use it alone; Shift-click to leave it out; Ctrl-click if it is no face. To "
      "add one, click both its eyes.");
}

}  // namespace facesketch::plugin
