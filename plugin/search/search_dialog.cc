// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/search_dialog.h"

#include <optional>

#include "core/base/text.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/picture_view.h"
#include "plugin/dialogs/style_list.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/search/candidate.h"
#include "plugin/search/candidate_list.h"

namespace facesketch::plugin {
namespace {

class SearchDialog {
 public:
  SearchDialog(const Call& call, SearchSettings& settings)
      : call_(call),
        settings_(settings),
        source_(read_source(call)),
        found_eyes_(find_eyes(source_.picture, source_.selection)),
        sketch_({[this](const Eyes& eyes) { place_eyes(eyes); }}),
        styles_(call.settings),
        dialog_(call, _("Search Photos by Sketch"), _("S_tart Search")) {
    dialog_.label_cancel(_("_Close"));
    dialog_.fill(row({side_pane(question()), growing(answer())}, 12));
    sketch_.show(source_.picture);
    call.settings.watch([this] { follow_settings(); });
    sketch_.fit_chosen_faces();
    follow_result();
  }

  Ranking run() {
    try {
      while (true) {
        dialog_.wait_for_ok();
        search();
      }
    } catch (const Error& error) {
      if (error.fault() != Fault::kCancelled || !result_) throw;
    }
    return result_->search.ranking;
  }

 private:
  GtkWidget* question() {
    Controls controls(call_.settings);
    hint_ = note();
    GtkWidget* box = column(
        {growing(sketch_.widget({240, 180})), hint_,
         controls.folder("folder", _("Folder to Search"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
         styles_.widget(controls)});
    controls.pack_main(box);
    pack(box, folded_controls(call_.settings, Tier::kMore, _("What Else Is Known")));
    pack(box, folded_controls(call_.settings, Tier::kOutput, _("For the Report")));
    pack(box, folded_controls(call_.settings, Tier::kAdvanced, _("_Advanced")));
    return box;
  }

  GtkWidget* answer() {
    status_ = note();
    gtk_widget_set_size_request(status_, -1, 36);
    open_ = button(_("_Open as Layer"), _("Add the selected photo above the sketch, eyes on eyes"),
                   [this] { open_selected(); });
    report_ = button(_("Save Re_port…"),
                     _("Save the candidates and a record of the search as a "
                       "web page"),
                     [this] { save_report(); });
    skipped_ =
        button(_("S_kipped Files"), _("List the files that were not searched, and why"), [this] {
          show_summary(dialog_.window(), _("These files were not searched."),
                       reasons_of(result_->gallery.skipped));
        });
    forget_ = button(_("_Delete Indexes"),
                     _("Delete what is kept about the faces in every folder searched so far. The "
                       "photos stay, and the next search takes longer"),
                     [this] {
                       std::filesystem::remove_all(index_cache());
                       follow_result();
                     });
    return column(
        {growing(candidates_.widget([this] { follow_result(); }, [this] { open_selected(); })),
         status_, row({open_, report_, skipped_, growing(row({})), forget_}),
         note(search_caution())});
  }

  void place_eyes(const Eyes& eyes) {
    settings_.search.eyes = eyes;
    settings_.search.aligned = false;
    call_.settings.changed();
  }

  void follow_settings() {
    const std::optional<Eyes> eyes = settings_.search.eyes ? settings_.search.eyes : found_eyes_;
    sketch_.mark(eyes ? std::vector{*eyes} : std::vector<Eyes>());
    set_note(hint_, eyes ? _("If the markers are not on the eyes, drag them there.")
                         : _("No face was found. Click the centre of each eye."));
    dialog_.allow_ok(!settings_.folder.empty() && (eyes || settings_.search.aligned));
  }

  void follow_result() {
    const int selected = result_ ? candidates_.selected() : -1;
    std::error_code missing;
    gtk_widget_set_sensitive(open_, selected >= 0);
    gtk_widget_set_sensitive(report_, result_.has_value());
    gtk_widget_set_sensitive(skipped_, result_ && !result_->gallery.skipped.empty());
    gtk_widget_set_sensitive(forget_, std::filesystem::exists(index_cache(), missing));
    if (!result_) {
      return set_note(status_,
                      _("Choose a folder of photos and start the search. The first search of "
                        "a folder reads every photo; later ones are quick."));
    }
    std::string status = format(_("Faces searched: %d. Files skipped: %d."), result_->gallery.faces,
                                static_cast<int>(result_->gallery.skipped.size()));
    status += " " + filter_summary(result_->gallery);
    if (selected >= 0) {
      const Candidate& candidate = result_->search.ranking.candidates.at(selected);
      status +=
          "\n" + format(_("Rank %d, score %s: %s"), selected + 1,
                        score_text(candidate.score).c_str(), display_name(candidate.file).c_str());
      status += "\n" + printable(joined(candidate.record, "; ", [](const auto& cell) {
                                   return cell.first + ": " +
                                          joined(split(cell.second, "\r\n"), " ", std::identity());
                                 }).substr(0, 200));
    }
    set_note(status_, status);
  }

  // GIMP stays usable while the dialog is open, and a witness has the drawing changed.
  void read_layer_again() {
    source_ = read_source(call_);
    found_eyes_ = find_eyes(source_.picture, source_.selection);
    sketch_.show(source_.picture);
    follow_settings();
    sketch_.fit_chosen_faces();
  }

  void search() {
    result_.reset();
    candidates_.show({});
    dialog_.label_cancel(_("_Cancel"));
    dialog_.work([this](const Progress& progress) {
      remember_faces(call_);
      read_layer_again();
      result_ = search_folder(call_, settings_, progress);
      candidates_.show(result_->search.ranking.candidates);
    });
    dialog_.label_cancel(_("_Close"));
    follow_result();
  }

  void open_selected() const {
    const Ranking& ranking = result_->search.ranking;
    add_candidate_layer(call_, ranking.candidates.at(candidates_.selected()), ranking.sketch_eyes);
  }

  void save_report() {
    const auto file = choose_file(dialog_.window(), {_("Save Report"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                                     "search.html", "*.html"});
    if (!file) return;
    guarded([&] { write_report(*file, result_->gallery, {result_->search}, settings_.about); },
            dialog_.window());
  }

  const Call& call_;
  SearchSettings& settings_;
  Source source_;
  std::optional<Eyes> found_eyes_;
  std::optional<SearchResult> result_;
  GtkWidget* hint_ = nullptr;
  GtkWidget* status_ = nullptr;
  GtkWidget* open_ = nullptr;
  GtkWidget* report_ = nullptr;
  GtkWidget* skipped_ = nullptr;
  GtkWidget* forget_ = nullptr;
  PictureView sketch_;
  StyleList styles_;
  CandidateList candidates_;
  Dialog dialog_;
};

}  // namespace

Ranking run_search_dialog(const Call& call, SearchSettings& settings) {
  return SearchDialog(call, settings).run();
}

}  // namespace facesketch::plugin
