// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/pair_list.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/picture_file.h"
#include "plugin/call/call.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {
namespace {

enum PairColumn { kIcon, kPairName, kVerdict };

constexpr std::array kFile = {&PairFiles::photo, &PairFiles::sketch};
constexpr std::array kEyes = {&PairFiles::photo_eyes, &PairFiles::sketch_eyes};

void add_column(GtkWidget* tree, const char* title, PairColumn column, int width) {
  GtkCellRenderer* cell = gtk_cell_renderer_text_new();
  g_object_set(cell, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width", width, nullptr);
  gtk_tree_view_insert_column_with_attributes(GTK_TREE_VIEW(tree), -1, title, cell, "text", column,
                                              nullptr);
}

}  // namespace

PairList::PairList(std::function<void()> changed)
    : changed_(std::move(changed)),
      store_(gtk_list_store_new(3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING)),
      views_{PictureView({[this](const Eyes& eyes) { place_eyes(kPhoto, eyes); }}),
             PictureView({[this](const Eyes& eyes) { place_eyes(kSketch, eyes); }})},
      worker_([this](const Error& error) { set_note(advice_, error.what()); }) {}

GtkWidget* PairList::widget() {
  GtkWidget* tree = gtk_tree_view_new_with_model(GTK_TREE_MODEL(store_.get()));
  gtk_tree_view_insert_column_with_attributes(
      GTK_TREE_VIEW(tree), -1, "", gtk_cell_renderer_pixbuf_new(), "icon-name", kIcon, nullptr);
  add_column(tree, _("Picture"), kPairName, 150);
  add_column(tree, _("State"), kVerdict, 190);
  selection_ = gtk_tree_view_get_selection(GTK_TREE_VIEW(tree));
  on(selection_, "changed", [this] { show_selected(); });

  totals_ = note();
  advice_ = note();
  gtk_widget_set_size_request(advice_, -1, 36);
  const cv::Size size(208, 260);
  return column(
      {growing(row({growing(column({growing(scrolled(tree, {400, 200})), totals_})),
                    growing(views_[kPhoto].widget(size)), growing(views_[kSketch].widget(size))})),
       advice_});
}

void PairList::scan(const std::string& folder) {
  worker_.cancel();
  list({});
  if (folder.empty()) return;
  set_note(advice_, _("Looking for pairs…"));
  worker_.start([this, folder](const Worker::Link& link) {
    link.post([this, found = find_pairs({folder})] { list(found); });
  });
}

void PairList::list(const FoundPairs& found) {
  if (selection_ != nullptr) gtk_tree_selection_unselect_all(selection_);
  gtk_list_store_clear(store_.get());
  found_ = found;
  checks_.assign(found.pairs.size(), {});
  const auto add = [&](const std::filesystem::path& file) {
    gtk_list_store_insert_with_values(store_.get(), nullptr, -1, kPairName,
                                      display_name(file.filename()).c_str(), -1);
    update_row(gtk_tree_model_iter_n_children(GTK_TREE_MODEL(store_.get()), nullptr) - 1);
  };
  for (const PairFiles& pair : found.pairs) add(pair.photo);
  for (const LeftOut& left_out : found.left_out) add(left_out.file);
  GtkTreeIter first;
  if (gtk_tree_model_get_iter_first(GTK_TREE_MODEL(store_.get()), &first) != FALSE) {
    gtk_tree_selection_select_iter(selection_, &first);
  }
  update_notes();
  changed_();
  check_pairs();
}

void PairList::check_pairs() {
  worker_.start([this, pairs = found_.pairs](const Worker::Link& link) {
    parallel_for(static_cast<int>(pairs.size()), link.progress(), {}, [&](int row) {
      std::array<std::optional<Eyes>, 2> eyes;
      const Outcome outcome = attempt([&] {
        for (const Side side : {kPhoto, kSketch}) {
          eyes[side] = find_eyes(read_picture(pairs[row].*kFile[side]));
        }
      });
      link.post([this, row, eyes, outcome] {
        for (const Side side : {kPhoto, kSketch}) {
          std::optional<Eyes>& known = found_.pairs[row].*kEyes[side];
          if (!known) known = eyes[side];
        }
        checks_[row] = {true, outcome.message};
        update_row(row);
        row == selected_row_in(selection_) ? show_selected() : update_notes();
      });
    });
  });
}

void PairList::set_aligned(bool aligned) {
  if (std::exchange(aligned_, aligned) == aligned) return;
  for (int row = 0; is_pair(row); ++row) update_row(row);
  show_selected();
}

bool PairList::is_pair(int row) const { return row >= 0 && row < std::ssize(found_.pairs); }

bool PairList::usable(int row) const {
  if (!is_pair(row) || !checks_[row].problem.empty()) return false;
  const PairFiles& pair = found_.pairs[row];
  return aligned_ || !checks_[row].done || (pair.photo_eyes && pair.sketch_eyes);
}

std::string PairList::verdict(int row) const {
  if (!is_pair(row)) return _("Not paired");
  if (!checks_[row].done) return _("Checking…");
  if (!checks_[row].problem.empty()) return _("Cannot be read");
  if (usable(row)) return _("Ready");
  return found_.pairs[row].photo_eyes ? _("No face in the sketch") : _("No face in the photo");
}

void PairList::update_row(int row) {
  set_cell(store_.get(), row, kIcon, usable(row) ? nullptr : GIMP_ICON_DIALOG_WARNING);
  set_cell(store_.get(), row, kVerdict, verdict(row).c_str());
}

void PairList::update_notes() {
  int used = 0;
  for (int row = 0; is_pair(row); ++row) used += usable(row) ? 1 : 0;
  const auto rows = static_cast<int>(found_.pairs.size() + found_.left_out.size());
  set_note(totals_, format(_("Pairs to learn from: %d. Left out: %d."), used, rows - used));

  const int row = selected_row_in(selection_);
  if (!found_.drawings.empty()) {
    set_note(totals_,
             format(_("Drawings, with no photos: %d."), static_cast<int>(found_.drawings.size())));
    set_note(advice_, _("The style will draw with the marks of up to four of them."));
  } else if (row < 0) {
    set_note(advice_, _("Choose a folder that holds the folders “photos” and “sketches”, with each "
                        "sketch named like its photo; or a folder that holds only drawings."));
  } else if (!is_pair(row)) {
    set_note(advice_, found_.left_out[row - found_.pairs.size()].reason);
  } else if (!checks_[row].problem.empty()) {
    set_note(advice_, checks_[row].problem);
  } else if (!usable(row)) {
    set_note(advice_, _("No face was found. Click the centre of each eye."));
  } else {
    set_note(advice_, aligned_ ? "" : _("If the markers are not on the eyes, drag them there."));
  }
}

void PairList::show_selected() {
  const int row = selected_row_in(selection_);
  for (const Side side : {kPhoto, kSketch}) {
    cv::Mat3b picture;
    // The row itself says why a picture cannot be read.
    if (is_pair(row)) attempt([&] { picture = read_picture(found_.pairs[row].*kFile[side]); });
    views_[side].show(picture);
    if (picture.empty() || aligned_) continue;
    if (const std::optional<Eyes>& eyes = found_.pairs[row].*kEyes[side])
      views_[side].mark({*eyes});
    views_[side].fit_chosen_faces();
  }
  update_notes();
}

void PairList::place_eyes(Side side, const Eyes& eyes) {
  const int row = selected_row_in(selection_);
  found_.pairs.at(row).*kEyes[side] = eyes;
  update_row(row);
  update_notes();
}

}  // namespace facesketch::plugin
