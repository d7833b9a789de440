// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/search_dialog.h"

#include <optional>

#include "core/base/text.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/picture_view.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/style_list.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/layers/remembered_faces.h"
#include "plugin/search/candidate_list.h"
#include "plugin/search/comparison.h"
#include "plugin/search/records_panel.h"
#include "plugin/search/second_look.h"
#include "plugin/search/sketch_source.h"

namespace facesketch::plugin {
namespace {

// The status has room for a few lines.
std::string shortened(const std::string& text) {
  constexpr int kMostLetters = 200;
  if (g_utf8_strlen(text.c_str(), -1) <= kMostLetters) return text;
  return std::string(text.c_str(), static_cast<const char*>(
                                       g_utf8_offset_to_pointer(text.c_str(), kMostLetters))) +
         "…";
}

std::string facts_of(const Candidate& candidate, int rank) {
  const std::string record = printable(joined(candidate.record, "; ", [](const auto& cell) {
    return cell.first + ": " + joined(split(cell.second, "\r\n"), " ", std::identity());
  }));
  return format(_("Rank %d, score %s: %s"), rank, score_text(candidate.score).c_str(),
                display_name(candidate.file).c_str()) +
         '\n' + shortened(record);
}

class SearchDialog {
 public:
  SearchDialog(const Call& call, SearchSettings& settings)
      : call_(call),
        settings_(settings),
        source_(read_sketch(call)),
        found_eyes_(find_eyes(source_.sketch.picture, source_.selection)),
        sketch_({[this](const Eyes& eyes) { place_eyes(eyes); }}),
        styles_(call.settings),
        records_(call.settings, settings),
        candidates_(
            {.selected = [this] { follow_result(); },
             .opened = [this] { compare(); },
             .marked = [this](bool resembles, bool ruled_out) { mark(resembles, ruled_out); }}),
        dialog_(call, _("Search Photos by Sketch"), _("S_tart Search")) {
    dialog_.label_cancel(_("_Close"));
    dialog_.fill(row({side_pane(question()), growing(answer())}, 12));
    sketch_.show(source_.sketch.picture);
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
    pack(box, records_.widget());
    pack(box, folded_controls(call_.settings, Tier::kOutput, _("For the Report")));
    pack(box, folded_controls(call_.settings, Tier::kAdvanced, _("_Advanced")));
    return box;
  }

  GtkWidget* answer() {
    status_ = note();
    gtk_widget_set_size_request(status_, -1, 36);
    open_ = button(_("C_ompare"),
                   _("Open a new image with the selected photo over the sketch, eyes on eyes"),
                   [this] { compare(); });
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
    return column({growing(candidates_.widget()), marks(), status_,
                   row({open_, report_, skipped_, growing(row({})), forget_}),
                   note(search_caution() + std::string(" ") + witness_caution())});
  }

  // Hidden until a second look begins.
  GtkWidget* marks() {
    remark_ = with_tooltip(gtk_entry_new(),
                           _("What was said of the selected face. This goes into the report"));
    on(remark_, "changed", [this] {
      if (selected() == nullptr || !second_look_.has_begun()) return;
      Opinion opinion = selected()->opinion;
      opinion.note = gtk_entry_get_text(GTK_ENTRY(remark_));
      second_look_.set(*selected(), opinion);
    });
    marks_ = row(
        {gtk_label_new(_("Note")), growing(remark_),
         button(_("Rule Out the Rest"),
                _("Rule out each face of this list that is not marked as alike"),
                [this] { rule_out_the_rest(); }),
         button(_("Clear Marks"),
                _("Take back every mark. The report still has the lists that were seen"), [this] {
                  second_look_.clear_marks(result_->search.ranking);
                  follow_result();
                })});
    gtk_widget_show_all(marks_);
    gtk_widget_set_no_show_all(marks_, TRUE);
    return marks_;
  }

  // Null if there is no list.
  Candidate* selected() {
    const int place = result_ ? candidates_.selected() : -1;
    return place < 0 ? nullptr : &result_->search.ranking.candidates.at(place);
  }

  void mark(bool resembles, bool ruled_out) {
    const std::string warning =
        witness_caution() + std::string("\n\n") +
        _("If a witness does look, take their description first, and tell whoever arranges a "
          "line-up later. The report will record each list from now on.");
    if (second_look_.has_begun() || confirm(dialog_.window(), warning, _("_Begin Second Look")))
      second_look_.set(*selected(), {resembles, ruled_out, selected()->opinion.note});
    follow_result();
    if (second_look_.has_begun()) gtk_widget_grab_focus(remark_);
  }

  void rule_out_the_rest() {
    for (Candidate& candidate : result_->search.ranking.candidates) {
      if (!candidate.opinion.resembles)
        second_look_.set(candidate, {false, true, candidate.opinion.note});
    }
    follow_result();
  }

  void place_eyes(const Eyes& eyes) {
    settings_.search.eyes = eyes;
    settings_.search.aligned = false;
    call_.settings.changed();
  }

  void follow_settings() {
    const std::optional<Eyes> eyes = settings_.search.eyes ? settings_.search.eyes : found_eyes_;
    sketch_.mark(eyes ? std::vector{*eyes} : std::vector<Eyes>());
    const std::string hint = eyes ? _("If the markers are not on the eyes, drag them there.")
                                  : _("No face was found. Click the centre of each eye.");
    const std::string origin = source_.sketch.note();
    set_note(hint_, origin.empty() ? hint : origin + '\n' + hint);
    dialog_.allow_ok(!settings_.folder.empty() && (eyes || settings_.search.aligned));
  }

  void follow_result() {
    const Candidate* candidate = selected();
    std::error_code missing;
    gtk_widget_set_visible(marks_, result_ && second_look_.has_begun());
    gtk_entry_set_text(GTK_ENTRY(remark_),
                       std::string(candidate != nullptr ? candidate->opinion.note : "").c_str());
    gtk_widget_set_sensitive(open_, candidate != nullptr);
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
    if (!result_->gallery.filter.dropped.empty())
      status += ' ' + shortened(filter_summary(result_->gallery.filter));
    if (second_look_.has_begun()) {
      status += ' ' + format(_("This is round %d. Start the search again for the next."),
                             static_cast<int>(result_->search.ranking.earlier.size()) + 1);
    }
    if (candidate != nullptr) status += '\n' + facts_of(*candidate, candidates_.selected() + 1);
    candidates_.show_opinions(result_->search.ranking.candidates);
    set_note(status_, status);
  }

  // GIMP stays usable while the dialog is open, and a witness has the drawing changed.
  void read_layer_again() {
    source_ = read_sketch(call_);
    found_eyes_ = find_eyes(source_.sketch.picture, source_.selection);
    sketch_.show(source_.sketch.picture);
    follow_settings();
    sketch_.fit_chosen_faces();
  }

  void search() {
    second_look_.end_round(result_ ? &*result_ : nullptr, settings_.search);
    if (std::exchange(searched_folder_, settings_.folder) != settings_.folder)
      second_look_.leave_folder(settings_.search);
    result_.reset();
    candidates_.show({});
    dialog_.label_cancel(_("_Cancel"));
    dialog_.work([this](const Progress& progress) {
      remember_faces(call_);
      read_layer_again();
      result_ = search_folder(call_, settings_, progress);
      second_look_.begin_round(result_->search.ranking);
      candidates_.show(result_->search.ranking.candidates);
    });
    dialog_.label_cancel(_("_Close"));
    follow_result();
  }

  void compare() { open_comparison(result_->search.sketches.front(), *selected()); }

  void save_report() {
    const auto file = choose_file(dialog_.window(), {_("Save Report"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                                     "search.html", "*.html"});
    if (!file) return;
    guarded([&] { write_report(*file, result_->gallery, {result_->search}, settings_.about); },
            dialog_.window());
  }

  const Call& call_;
  SearchSettings& settings_;
  SketchSource source_;
  std::optional<Eyes> found_eyes_;
  std::optional<SearchResult> result_;
  SecondLook second_look_;
  std::string searched_folder_;
  GtkWidget* marks_ = nullptr;
  GtkWidget* remark_ = nullptr;
  GtkWidget* hint_ = nullptr;
  GtkWidget* status_ = nullptr;
  GtkWidget* open_ = nullptr;
  GtkWidget* report_ = nullptr;
  GtkWidget* skipped_ = nullptr;
  GtkWidget* forget_ = nullptr;
  PictureView sketch_;
  StyleList styles_;
  RecordsPanel records_;
  CandidateList candidates_;
  Dialog dialog_;
};

}  // namespace

Ranking run_search_dialog(const Call& call, SearchSettings& settings) {
  return SearchDialog(call, settings).run();
}

}  // namespace facesketch::plugin
