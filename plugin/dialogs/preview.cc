// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/preview.h"

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/image/warp.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/as_shown.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

namespace {

std::vector<Eyes> irises_of(const Conversion& conversion) {
  const Layout& layout = conversion.scene.layout;
  std::vector<Eyes> all;
  for (const FaceParts& face : conversion.scene.faces)
    all.push_back(transformed(inverted(layout.from_source(layout.fine)),
                              Eyes{face.sides[0].iris, face.sides[1].iris}));
  return all;
}

// Eyes that were placed can be moved again, also if they are taken for an animal's.
std::vector<Eyes> movable_eyes(const Conversion& conversion) {
  const Layout& layout = conversion.scene.layout;
  std::vector<Eyes> all = conversion.eyes();
  for (const Eyes& placed : conversion.choice.eyes) {
    const Eyes on_page = transformed(layout.from_source(layout.picture), placed);
    if (std::ranges::any_of(layout.cast.profiles,
                            [&](const Face& head) { return same_face(head.eyes, on_page); }))
      all.push_back(placed);
  }
  return all;
}

// A head in profile is marked too, though its eyes are not drawn from the markers.
std::vector<Eyes> markers_of(const People& people) {
  std::vector<Eyes> all;
  for (const auto& [face, seen] : people.persons)
    all.push_back(seen == Person::Seen::kFromTheFront ? face.eyes : head_of(face));
  return all;
}

Overlay overlay_for(const Tool& tool) {
  if (tool.kind != Tool::Kind::kBrush) return Overlay::kNone;
  if (corrects_outline(tool.brush)) return Overlay::kOutline;
  return corrects_parts(tool.brush) ? Overlay::kParts : Overlay::kNone;
}

}  // namespace

Preview::Preview(const Source& source, Settings& settings, Recipe& recipe, Confining confining,
                 std::function<void(bool)> usable)
    : input_(std::make_shared<const Input>(source)),
      grey_(source.grey),
      settings_(settings),
      recipe_(recipe),
      confining_(std::move(confining)),
      usable_(std::move(usable)),
      picture_(listeners()),
      page_(whole_page(source.picture.size())),
      worker_([this](const Error& error) { show_failure(error); }) {}

PictureView::Listeners Preview::listeners() {
  FaceChoice& choice = recipe_.options.faces;
  // As a stroke or as eyes, which are tidied alike.
  const auto on_source = [this](const FaceChoice& on_page) {
    return moved_places(on_page, inverted(page_.from_picture()), input_->picture.size());
  };
  return {.eyes_placed =
              [=, this, &choice](const Eyes& placed) {
                for (const Eyes& eyes : on_source({.eyes = {placed}}).eyes)
                  tool_.kind == Tool::Kind::kGaze ? place_irises(eyes, choice)
                                                  : place_eyes(eyes, markers_.heads, choice);
                settings_.changed();
              },
          .face_clicked =
              [this, &choice](int index, unsigned modifiers) {
                click_head(index, modifiers, markers_.heads, choice);
                settings_.changed();
              },
          .view_changed = [this] { refresh(); },
          .brushed =
              [=, this, &choice](const TouchUp& stroke) {
                TouchUp& added =
                    choice.touch_ups.emplace_back(on_source({.touch_ups = {stroke}}).touch_ups[0]);
                added.brush = tool_.brush;
                added.radius = std::ceil(added.radius);
                settings_.changed();
              },
          .sitter_moved =
              [this](cv::Point2d by, double factor) {
                move_sitter({by.x / page_.size.width, by.y / page_.size.height}, factor,
                            recipe_.options.page);
                settings_.changed();
              }};
}

GtkWidget* Preview::widget() {
  GtkWidget* area = picture_.widget({480, 410});
  picture_.show(input_->picture);
  status_ = note(_("Looking for faces…"));
  gtk_widget_set_size_request(status_, -1, 36);

  GtkWidget* compare = gtk_check_button_new_with_mnemonic(_("Be_fore and after"));
  with_tooltip(compare, _("Show the layer to the left of a line that you can drag"));
  on(compare, "toggled", [this, compare] { picture_.compare(is_down(compare)); });
  FaceChoice& choice = recipe_.options.faces;
  const auto as_found = [&choice] {
    return FaceChoice{
        .touch_ups = choice.touch_ups, .mask = choice.mask, .aligned = choice.aligned};
  };
  GtkWidget* automatic =
      button(_("Reset _Markers"), _("Go back to the faces that were found automatically"),
             [=, this, &choice] {
               choice = as_found();
               settings_.changed();
             });
  settings_.watch([=, this, &choice] {
    gtk_widget_set_sensitive(automatic, static_cast<gboolean>(choice != as_found()));
    refresh();
  });
  const auto use = [this](Tool tool) {
    using Mode = PictureView::Mode;
    tool_ = tool;
    picture_.set_mode(tool.kind == Tool::Kind::kBrush  ? Mode::kBrush
                      : tool.kind == Tool::Kind::kPage ? Mode::kSitter
                                                       : Mode::kMarkers);
    show_markers();
    refresh();
  };
  return column({growing(area), row({picture_.zoom_buttons(), growing(compare), automatic}),
                 tool_row(settings_, recipe_.options, recipe_.direction, use,
                          [this](double radius) { picture_.set_brush_radius(radius); }),
                 status_});
}

void Preview::allow_colour() {
  grey_ = false;
  settings_.changed();
}

void Preview::refresh() {
  const Request request{recipe_, page_, framed_ ? std::optional(picture_.view()) : std::nullopt,
                        tool_, grey_};
  worker_.start([this, request](const Worker::Link& link) { compute(request, link); });
}

// On the worker's thread. The stages are cached, so most calls redo only the last.
void Preview::compute(const Request& request, const Worker::Link& link) {
  const Recipe& recipe = request.recipe;
  if (!style_ || style_file_ != recipe.model) {
    style_ = load_style(recipe.model, recipe.direction);
    style_file_ = recipe.model;
    cache_ = std::make_unique<StageCache>();
    looks_of_.reset();
    finished_.reset();
  }
  const ConvertOptions options = confining_(recipe.options);
  const std::vector<Eyes> heads =
      markers_of(*people_in(input_, *style_, options, cache_->stages()));
  link.post([this, heads] { markers_.heads = heads; });

  const bool changed = options != finished_;
  for (const Quality quality : {Quality::kDraft, Quality::kFinished}) {
    if (quality == Quality::kDraft && !changed) continue;
    const Conversion conversion =
        convert(input_, *style_, options, link.progress(), cache_->stages(), quality);
    if (quality == Quality::kFinished) finished_ = options;
    link.post([this, markers = Markers{heads, movable_eyes(conversion), irises_of(conversion)}] {
      markers_ = markers;
    });
    if (conversion.page != request.page) {
      return link.post(
          [this, page = conversion.page, backdrop = backdrop_of(conversion.page, input_->picture)] {
            show_page(page, backdrop);
          });
    }
    link.post([this, note = conversion.note()] { show_success(note); });
    if (!request.view) return;
    const cv::Mat3b shown = as_shown(conversion, *input_, *request.view, request.grey,
                                     overlay_for(request.tool), link.progress());
    link.post(
        [this, shown, region = request.view->region] { picture_.show_result(shown, region); });
    if (worker_.is_overtaken()) return;
  }
  if (recipe.direction == Direction::kToSketch) draw_looks(recipe, link);
  if (changed) cache_->forget_unused();
}

// They show who is drawn, but not every stroke of a brush.
void Preview::draw_looks(const Recipe& recipe, const Worker::Link& link) {
  ConvertOptions options{.faces = recipe.options.faces};
  options.faces.touch_ups = made_with(options.faces.touch_ups, {Brush::kKeep, Brush::kRemove});
  if (std::exchange(looks_of_, options.faces) != options.faces) looks_drawn_ = 0;
  for (; looks_drawn_ <= std::ssize(media()) && !worker_.is_overtaken(); ++looks_drawn_) {
    options.sketch = {.medium = looks_drawn_};
    const cv::Mat3b thumbnail = thumbnail_of(
        convert(input_, *style_, options, link.progress(), cache_->stages(), Quality::kDraft),
        LookRow::thumbnail_size, link.progress());
    link.post([this, thumbnail, medium = looks_drawn_] { looks_.show(medium, thumbnail); });
  }
}

void Preview::show_page(const Page& page, const cv::Mat3b& backdrop) {
  if (page != page_) {
    if (page.size != page_.size) picture_.show_result({}, {});
    page_ = page;
    picture_.show(backdrop, page.size);
    framed_ = true;
  }
  refresh();
}

void Preview::show_markers() {
  const auto on_page = [this](std::vector<Eyes> all) {
    for (Eyes& eyes : all) eyes = transformed(page_.from_picture(), eyes);
    return all;
  };
  if (tool_.kind == Tool::Kind::kGaze) return picture_.mark(on_page(markers_.irises));
  const bool choice = markers_.heads.size() > 1 || markers_.drawn.empty();
  picture_.mark(on_page(markers_.drawn), choice ? on_page(markers_.heads) : std::vector<Eyes>());
}

void Preview::show_success(const std::string& note) {
  show_markers();
  set_note(status_,
           note.empty() || tool_.kind != Tool::Kind::kFaces
               ? tool_.advice(markers_.heads.size(), !recipe_.options.faces.face_at.empty())
               : note);
  usable_(true);
  if (!std::exchange(framed_, true)) picture_.fit_chosen_faces();
}

void Preview::show_failure(const Error& error) {
  const bool no_face = error.fault() == Fault::kNoFace;
  if (no_face) {
    markers_ = {markers_.heads};
    show_markers();
  }
  picture_.show_result({}, {});
  set_note(status_, no_face && markers_.heads.empty()
                        ? _("No face was found. Click the centre of each eye.")
                        : error.what());
  usable_(false);
}

}  // namespace facesketch::plugin
