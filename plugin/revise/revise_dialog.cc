// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/revise_dialog.h"

#include "core/base/text.h"
#include "core/face/checks.h"
#include "plugin/dialogs/controls.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/revise/face_view.h"
#include "plugin/revise/history_list.h"
#include "plugin/revise/variation_grid.h"

namespace facesketch::plugin {
namespace {

using revise::ScaleGroup;

enum RevisePage { kFeaturesPage, kAgePage, kVariationsPage, kHistoryPage };

bool is_blank(const cv::Mat3b& picture) {
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(picture, mean, spread);
  return cv::norm(spread) < 1;
}

// The controls that are no arguments: the scales one by one, and how the draft is shown.
OptionTable dialog_table(revise::ScaleValues& scales, revise::Showing& showing) {
  return revise::option_table(scales) +
         OptionTable{
             {.name = "blur-hair",
              .label = N_("Bl_ur the hair"),
              .help = N_("This helps a witness to attend to the features. It is not in the result"),
              .field = field(showing.hair_blurred)},
             {.name = "as-photo",
              .label = N_("Show as a s_ynthetic photo"),
              .help = N_("Its skin and colours are a guess. The result is still the drawing"),
              .field = field(showing.as_photo)}};
}

class ReviseDialog {
 public:
  ReviseDialog(const Call& call, Versions& versions, revise::ReviseOptions& options,
               const CaseOptions& about)
      : settings_(call.settings),
        versions_(versions),
        options_(options),
        about_(about),
        own_(dialog_table(options.revision.scales, showing_)),
        grid_(versions.interview()),
        history_(versions),
        worker_([this](const Error& error) { show_failure(error); }),
        dialog_(call, _("Revise a Face"), _("_OK")) {
    GtkWidget* preview = preview_column();
    pages_ = gtk_notebook_new();
    add_page(_("_Features"), features_page());
    add_page(_("Age and A_dditions"), age_page());
    add_page(_("_Variations"), grid_.widget(
                                   [this](const revise::ScaleValues& scales) {
                                     options_.revision.scales = scales;
                                     settings_.changed();
                                   },
                                   [this] { update(); }));
    add_page(_("H_istory"), history_page());
    dialog_.fill(row({growing(preview), pages_}, 12));
    history_.refresh();
    if (options_.origin.start && !versions_.given())
      gtk_notebook_set_current_page(GTK_NOTEBOOK(pages_), kAgePage);

    // Each of the two tables hears of the other's changes.
    const auto telling = [this](const Settings& other) {
      return [this, &other] {
        if (std::exchange(telling_, true)) return;
        other.changed();
        telling_ = false;
        history_.unselect();
        update();
      };
    };
    own_.watch(telling(settings_));
    settings_.watch(telling(own_));
    page_handler_ = on(pages_, "notify::page", [this] {
      history_.unselect();
      update();
    });
  }

  ~ReviseDialog() {
    g_signal_handler_disconnect(pages_, page_handler_);
    own_.forget_watchers();
  }
  ReviseDialog(const ReviseDialog&) = delete;
  ReviseDialog& operator=(const ReviseDialog&) = delete;

  void run() {
    do {
      dialog_.wait_for_ok();
    } while (!keep());
  }

 private:
  void add_page(const char* title, GtkWidget* page) {
    gtk_container_set_border_width(GTK_CONTAINER(page), 8);
    gtk_notebook_append_page(GTK_NOTEBOOK(pages_), page, gtk_label_new_with_mnemonic(title));
  }

  GtkWidget* preview_column() {
    GtkWidget* view = view_.widget(
        {.resized = [this] { update(); },
         .picked_up = [this](int feature) { picked_up_at_ = options_.revision.moves[feature]; },
         .dragged = [this](int feature, cv::Point2f way) { drag(feature, way); },
         .clicked = [this](cv::Point2f point) { place_eye(point); }});
    Controls controls(own_);
    as_photo_ = controls.control("as-photo");
    keep_ = button(_("K_eep Version"), _("Add the face as it is now to the history, as a layer"),
                   [this] { keep(); });
    status_ = note();
    return column({growing(view), row({controls.control("blur-hair"), as_photo_}, 12),
                   row({growing(status_), column({keep_})})});
  }

  GtkWidget* features_page() {
    const auto sliders = [](Controls& controls, const char* title, ScaleGroup group) {
      GtkWidget* box = column({}, 2);
      for (const revise::Scale& scale : revise::scales()) {
        if (scale.group == group) pack(box, controls.control(scale.name));
      }
      return framed(title, box);
    };
    Controls left(own_);
    Controls right(own_);
    GtkWidget* undo =
        button(_("U_ndo Dragging"), _("Put back the features that were dragged in the preview"),
               [this] { settings_.set("move", std::string()); });
    settings_.watch([this, undo] {
      gtk_widget_set_sensitive(undo, options_.revision.moves != revise::Revision().moves);
    });
    return column(
        {row({growing(column({sliders(left, _("Whole face"), ScaleGroup::kWholeFace),
                              sliders(left, _("Outline"), ScaleGroup::kOutline)})),
              growing(column({sliders(right, _("Eyes"), ScaleGroup::kEyes),
                              sliders(right, _("Nose and mouth"), ScaleGroup::kNoseAndMouth)}))},
             18),
         row({growing(note(_("Scales are in standard deviations: 2 is more than all but one person "
                             "in 40. A feature can also be dragged in the preview."))),
              column({undo})})},
        12);
  }

  GtkWidget* age_page() {
    Controls controls(settings_);
    GtkWidget* box = column({controls.control("start")});
    controls.pack_main(box, [this](const Option& option) {
      return !options_.origin.start || option.name != std::string_view("age-from");
    });
    pack(box, folded_controls(settings_, Tier::kMore, _("_More")));
    return box;
  }

  GtkWidget* history_page() {
    restore_ =
        button(_("Res_tore"), _("Go on from this version’s settings. No version is lost"), [this] {
          if (const auto kept = history_.selected()) options_ = kept->version.options;
          settings_.changed();
        });
    record_ = button(_("S_ave Record…"),
                     _("Write the source and every version to one page, for the case file"),
                     [this] { save_record(); });
    Controls controls(settings_);
    return column({growing(history_.widget([this] { update(); })), row({restore_}),
                   controls.control("case"), controls.control("examiner"),
                   controls.control("notes"), row({record_})});
  }

  // All but the shape. A change here can take a second, while the old face is still on show.
  [[nodiscard]] std::pair<revise::ReviseOptions, bool> slow_part() const {
    revise::ReviseOptions options = options_;
    options.revision.scales = {};
    options.revision.moves = {};
    options.revision.caricature = 0;
    return {options, showing_.as_photo};
  }

  void update() {
    if (gtk_notebook_get_n_pages(GTK_NOTEBOOK(pages_)) <= kHistoryPage) return;
    const std::optional<KeptVersion> kept = history_.selected();
    gtk_widget_set_sensitive(restore_, kept.has_value());
    gtk_widget_set_sensitive(record_, !history_.empty());
    if (kept) return show_version(*kept);
    if (!std::exchange(morphing_, options_.origin.morph) && options_.origin.morph)
      versions_.read_other_layers();
    showing_.room = view_.room();
    if (std::exchange(slow_part_, slow_part()) != slow_part()) set_note(status_, _("Working…"));
    worker_.start([this, options = options_, showing = showing_,
                   part = slow_part()](const Worker::Link& link) {
      link.post([this, showing, part, draft = versions_.interview().draft(options, showing)] {
        show_draft(draft, showing, part != slow_part());
      });
    });
    if (gtk_notebook_get_current_page(GTK_NOTEBOOK(pages_)) == kVariationsPage)
      grid_.offer(options_, showing_);
  }

  void set_usable(bool usable) {
    dialog_.allow_ok(usable);
    gtk_widget_set_sensitive(keep_, usable);
  }

  void show_draft(const revise::Draft& draft, const revise::Showing& showing,
                  bool worker_is_behind) {
    const bool synthetic = showing.as_photo && draft.drawn;
    seen_.synthetic_photo |= synthetic;
    wants_eyes_ = false;
    view_.show(draft);
    set_usable(true);
    gtk_widget_set_sensitive(as_photo_, draft.drawn);
    const revise::Revision& revision = options_.revision;
    if (worker_is_behind) {
      set_note(status_, _("Working…"));
    } else if (synthetic) {
      set_note(status_, _("A synthetic photo, not a photograph."));
    } else if (revision.age_to > 0 && revision.age_from == 0 && !options_.origin.start) {
      set_note(status_, format(_("The age in the picture is taken to be %d."), revise::kUsualAge));
    } else {
      set_note(status_, kept_last_ == options_ ? _("This version is in the history.") : "");
    }
  }

  void show_version(const KeptVersion& kept) {
    worker_.cancel();
    wants_eyes_ = false;
    view_.show(versions_.picture_of(kept.layer));
    set_usable(false);
    set_note(status_, format(kept.version.source_hash == versions_.source_hash()
                                 ? _("Version %d, as it was kept.")
                                 : _("Version %d. Its source has changed since."),
                             kept.version.number));
  }

  void show_failure(const Error& error) {
    wants_eyes_ = error.fault() == Fault::kNoFace && !options_.origin.start;
    view_.show(versions_.source().picture);
    set_usable(false);
    set_note(status_,
             wants_eyes_
                 ? _("No face was found. Click its two eyes, or start from an average face.")
                 : error.what());
  }

  void place_eye(cv::Point2f point) {
    if (!wants_eyes_) return;
    if (!first_eye_) {
      first_eye_ = point;
      return set_note(status_, _("Now click the other eye."));
    }
    const cv::Point2f other = *std::exchange(first_eye_, std::nullopt);
    const Eyes eyes = other.x < point.x ? Eyes{other, point} : Eyes{point, other};
    check_placed_eyes(eyes, versions_.source().picture.size());
    settings_.set("eyes", eyes_text(eyes));
  }

  void drag(int feature, cv::Point2f way) {
    constexpr float kSteps = 200;  // in an eye distance
    const auto settled = [](float value) {
      return std::clamp(std::round(value * kSteps) / kSteps, -revise::kLongestMove,
                        revise::kLongestMove) +
             0.F;
    };
    options_.revision.moves[feature] = {settled(picked_up_at_.x + way.x),
                                        settled(picked_up_at_.y + way.y)};
    settings_.changed();
  }

  // True if the face as it is now is the last in the history.
  bool keep() {
    const std::vector<KeptVersion> kept = versions_.list();
    const bool is_last = !kept.empty() && kept.back().version.options == options_ &&
                         kept.back().version.source_hash == versions_.source_hash();
    if (!is_last) {
      seen_.variations += grid_.take_count();
      if (!dialog_.work(
              [&](const Progress& progress) { versions_.keep(options_, seen_, progress); }))
        return false;
      seen_ = {};
    }
    kept_last_ = options_;
    history_.refresh();
    update();
    return true;
  }

  void save_record() {
    const auto file = choose_file(
        pages_, {_("Save Record"), GTK_FILE_CHOOSER_ACTION_SAVE, _("record.html"), "*.html"});
    if (!file) return;
    dialog_.work(
        [&](const Progress& progress) { versions_.save_record(*file, about_, true, progress); });
  }

  Settings& settings_;
  Versions& versions_;
  revise::ReviseOptions& options_;
  const CaseOptions& about_;
  revise::Showing showing_{};
  Settings own_;
  std::optional<revise::ReviseOptions> kept_last_;
  std::optional<std::pair<revise::ReviseOptions, bool>> slow_part_;
  std::optional<cv::Point2f> first_eye_;
  cv::Point2f picked_up_at_;
  revise::Seen seen_;  // since the last version
  bool telling_ = false;
  bool morphing_ = false;
  bool wants_eyes_ = false;

  gulong page_handler_ = 0;
  GtkWidget* pages_ = nullptr;
  GtkWidget* as_photo_ = nullptr;
  GtkWidget* keep_ = nullptr;
  GtkWidget* restore_ = nullptr;
  GtkWidget* record_ = nullptr;
  GtkWidget* status_ = nullptr;
  FaceView view_;
  VariationGrid grid_;
  HistoryList history_;
  Worker worker_;
  Dialog dialog_;
};

}  // namespace

void run_revise_dialog(const Call& call, Versions& versions, revise::ReviseOptions& options,
                       const CaseOptions& about) {
  options = versions.given().value_or(revise::Version()).options;
  options.origin.start |= is_blank(versions.source().picture);
  ReviseDialog(call, versions, options, about).run();
}

}  // namespace facesketch::plugin
