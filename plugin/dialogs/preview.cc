// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/preview.h"

#include <opencv2/imgproc.hpp>

#include "core/base/text.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

// The checks by which GIMP shows transparency.
cv::Mat checks(cv::Size size, int channels) {
  cv::Mat1b grey(size);
  grey.forEach(
      [](uint8_t& level, const int* at) { level = (at[0] / 8 + at[1] / 8) % 2 == 0 ? 217 : 255; });
  cv::Mat result;
  cv::merge(std::vector<cv::Mat>(channels, grey), result);
  return result;
}

// The layers as the image will show them: masked by the selection, over the source.
cv::Mat3b as_shown(const Layers& layers, const Source& source, const View& view, bool grey) {
  cv::Mat result = flatten(layers);
  if (result.channels() % 2 == 0) {
    result = flatten(
        {{kInitialLayer, checks(view.size, result.channels() - 1)}, {kContoursLayer, result}});
  }
  if (grey && result.channels() == 3) cv::cvtColor(result, result, cv::COLOR_RGB2GRAY);
  if (result.channels() == 1) cv::cvtColor(result, result, cv::COLOR_GRAY2RGB);
  if (source.selection.empty()) return result;
  const auto in_view = [&](const cv::Mat& whole) {
    cv::Mat part;
    cv::resize(whole(view.region), part, view.size, 0, 0, cv::INTER_AREA);
    return part;
  };
  cv::Mat1f selected;
  in_view(source.selection).convertTo(selected, CV_32F, 1 / 255.0);
  cv::blendLinear(result, in_view(source.picture), selected, cv::Mat(1 - selected), result);
  return result;
}

}  // namespace

Preview::Preview(Source source, Settings& settings, FilterSettings& filter,
                 std::function<void(bool)> usable)
    : source_(std::move(source)),
      grey_(base_type(source_.image) == GIMP_GRAY),
      settings_(settings),
      filter_(filter),
      usable_(std::move(usable)),
      picture_({.eyes_placed = [this](const Eyes& eyes) { place(eyes); },
                .face_clicked = [this](int index, bool shift) { choose(index + 1, shift); },
                .view_changed = [this] { refresh(); }}),
      worker_([this](const Error& error) { show_failure(error); }) {}

GtkWidget* Preview::widget() {
  GtkWidget* area = picture_.widget({440, 440});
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
        filter_.options.faces = {.mask = filter_.options.faces.mask,
                                 .aligned = filter_.options.faces.aligned};
        settings_.changed();
      });
  settings_.watch([this, automatic] {
    const FaceChoice& choice = filter_.options.faces;
    gtk_widget_set_sensitive(automatic,
                             !choice.eyes.empty() || choice.face != 0 || !choice.left_out.empty());
    refresh();
  });
  return column(
      {growing(area), row({picture_.zoom_buttons(), growing(compare), automatic}), status_});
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

void Preview::choose(int number, bool leave_out) {
  if (found_.size() < 2) return;
  FaceChoice& choice = filter_.options.faces;
  if (!leave_out) choice.left_out.clear();
  if (leave_out && std::erase(choice.left_out, number) == 0) choice.left_out.push_back(number);
  choice.face = leave_out || choice.face == number ? 0 : number;
  settings_.changed();
}

void Preview::refresh() {
  const std::optional<View> view = framed_ ? std::optional(picture_.view()) : std::nullopt;
  worker_.start(
      [this, filter = filter_, view](const Worker::Link& link) { compute(filter, view, link); });
}

// On the worker's thread. The stages are cached, so most calls redo only the last.
void Preview::compute(const FilterSettings& filter, const std::optional<View>& view,
                      const Worker::Link& link) {
  if (!style_ || style_file_ != filter.model) {
    style_ = load_style(filter.model, filter.direction);
    style_file_ = filter.model;
    cache_ = {};
  }
  const auto eyes_of = [](const std::vector<Face>& faces) {
    std::vector<Eyes> eyes(faces.size());
    std::ranges::transform(faces, eyes.begin(), &Face::eyes);
    return eyes;
  };
  link.post([this, found = eyes_of(cache_.heads(source_, filter.options.faces).faces)] {
    found_ = found;
  });
  const Conversion conversion = convert(source_, *style_, filter.options, link.progress(), cache_);
  link.post([this, chosen = eyes_of(conversion.scene.layout.source_faces()),
             note = conversion.note()] { show_faces(chosen, note); });
  if (!view) return;
  const cv::Mat3b result =
      as_shown(conversion.render(*view, link.progress()), source_, *view, grey_);
  link.post([this, result, region = view->region] { picture_.show_result(result, region); });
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
  if (found_.empty())
    return _("No face is seen from the front. To add one, click the centre of each eye.");
  if (found_.size() == 1) return _("If the markers are not on the eyes, drag them there.");
  if (filter_.options.faces.face != 0)
    return _("Only this face is used. Click it again to use them all.");
  return _(
      "Click a face to use it alone, or Shift-click to leave it out. To add one, click both its "
      "eyes.");
}

}  // namespace facesketch::plugin
