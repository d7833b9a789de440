// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/records_panel.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/search/indexing.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

// Users' long words do not widen the dialog.
GtkWidget* narrow_list(GtkWidget* list) {
  constexpr int kWidth = 110;
  g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(list));
  if (cells != nullptr) g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  gtk_widget_set_size_request(list, kWidth, -1);
  return list;
}

void scroll_to(GtkWidget* widget) {
  GtkWidget* pane = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  if (pane == nullptr) return;
  GtkAllocation place;
  gtk_widget_get_allocation(widget, &place);
  gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(pane)), place.y,
                            place.y + place.height);
}

}  // namespace

RecordsPanel::RecordsPanel(Settings& settings, const SearchSettings& search)
    : settings_(settings), search_(search), worker_([this](const Error& error) {
        set_note(count_, error.what());
        if (error.fault() != Fault::kUsage) gtk_expander_set_expanded(GTK_EXPANDER(reading_), TRUE);
      }) {}

GtkWidget* RecordsPanel::widget() {
  Controls controls(settings_);
  file_column_ = column_choice("file-column");
  person_ = column_choice("person");
  count_ = note();
  reading_ =
      fold(_("How It Is Read"),
           column({controls.labelled("file-column", file_column_), controls.control("encoding"),
                   controls.control("date-order"), controls.control("unknown")},
                  4));
  details_ = column({condition_builder(), controls.control("where"), count_,
                     controls.labelled("person", person_), controls.control("show"), reading_},
                    4);
  gtk_widget_show_all(details_);
  gtk_widget_set_no_show_all(details_, TRUE);
  GtkWidget* whole =
      fold(_("Ta_ble of Records"), column({controls.control("records"), details_}, 4));
  gtk_expander_set_expanded(GTK_EXPANDER(whole), search_.records.records.empty() ? FALSE : TRUE);
  // On a small screen it unfolds below the edge of the pane.
  on(details_, "map", [this] { just_unfolded_ = true; });
  on(whole, "size-allocate", [this, whole] {
    if (std::exchange(just_unfolded_, false)) scroll_to(whole);
  });
  settings_.watch([this] { follow_settings(); });
  return whole;
}

// Its first item stands for the option's default.
GtkWidget* RecordsPanel::column_choice(const char* option) {
  GtkWidget* list = narrow_list(gtk_combo_box_text_new());
  on(list, "changed", [this, list, option] {
    const int chosen = chosen_in(list);
    if (filling_ || chosen < 0) return;
    settings_.set(option, chosen == 0 ? find_option(settings_.table(), option).default_value()
                                      : outline_.columns.at(chosen - 1));
  });
  return list;
}

GtkWidget* RecordsPanel::condition_builder() {
  column_ = narrow_list(gtk_combo_box_text_new());
  relation_ = gtk_combo_box_text_new();
  refill(relation_, {_("is"), _("is not")});
  gtk_combo_box_set_active(GTK_COMBO_BOX(relation_), 0);
  value_ =
      with_tooltip(narrow_list(gtk_combo_box_text_new_with_entry()),
                   _("A value, or a range such as 25..40, 5'4\"..5'8\" or 1980-01-01..1990-12-31"));
  gtk_entry_set_width_chars(entry_of(value_), 8);
  on(column_, "changed", [this] { show_values(); });
  on(entry_of(value_), "activate", [this] { add_condition(); });
  return column(
      {row({label_for(column_, _("Col_umn")), growing(column_), relation_}),
       row({label_for(value_, _("_Value")), growing(value_),
            button(_("Add"), _("Add this condition to the filter"), [this] { add_condition(); })})},
      4);
}

void RecordsPanel::add_condition() {
  const std::string value = gtk_entry_get_text(entry_of(value_));
  if (chosen_in(column_) < 0 || comparable(value).empty()) return;
  std::vector<std::string> conditions = split(search_.records.where, ";");
  conditions.push_back(outline_.columns.at(chosen_in(column_)) +
                       (chosen_in(relation_) == 0 ? "=" : "!=") + value);
  settings_.set("where", joined(conditions, "; ", std::identity()));
  gtk_entry_set_text(entry_of(value_), "");
}

void RecordsPanel::follow_settings() {
  const std::pair asked(search_.folder, search_.records);
  if (std::exchange(asked_, asked) == asked) return;
  worker_.cancel();
  const RecordOptions& options = asked.second;
  // Without a table they are hidden, and must not stand in a search's way.
  for (const char* name : {"where", "person", "show"}) {
    if (options.records.empty()) settings_.set(name, std::string());
  }
  gtk_widget_set_visible(details_, options.records.empty() ? FALSE : TRUE);
  if (options.records.empty()) return;
  show_chosen_columns();
  worker_.start([this, asked](const Worker::Link& link) {
    link.post([this, outline = outline_of(browse_records(asked.second))] { show(outline); });
    link.post([this, text = count_photos(asked.first, asked.second)] { set_note(count_, text); });
  });
}

RecordsPanel::Outline RecordsPanel::outline_of(const Table& table) {
  constexpr size_t kMostValues = 60;
  Outline outline{table.columns, std::vector<std::vector<std::string>>(table.columns.size())};
  for (size_t column = 0; column < table.columns.size(); ++column) {
    std::map<std::string, std::string> distinct;
    for (const Table::Row& row : table.rows) {
      if (distinct.size() <= kMostValues)
        distinct.try_emplace(comparable(row.cells[column]), row.cells[column]);
    }
    if (distinct.size() > kMostValues) continue;
    distinct.erase("");
    for (const auto& [key, cell] : distinct) outline.values[column].push_back(cell);
  }
  return outline;
}

std::string RecordsPanel::count_photos(const std::string& folder, const RecordOptions& options) {
  if (folder != listed_folder_) {
    photos_.clear();
    for (const FoundPicture& picture : find_pictures({folder}).pictures)
      photos_.push_back(indexed_path(picture.path));
    listed_folder_ = folder;
  }
  const FilterTally tally =
      Records(options, {photos_.begin(), photos_.end()}).tally([](size_t) { return true; });
  if (folder.empty()) return _("Choose the folder to see how many photos pass.");
  return tally.dropped.empty() ? format(_("All %d photos pass."), tally.photos)
                               : filter_summary(tally);
}

void RecordsPanel::show(const Outline& outline) {
  if (std::exchange(outline_, outline) == outline) return;
  filling_ = true;
  std::vector<std::string> items = outline.columns;
  refill(column_, items);
  items.insert(items.begin(), _("None"));
  refill(file_column_, items);
  refill(person_, items);
  filling_ = false;
  show_chosen_columns();
}

void RecordsPanel::show_chosen_columns() {
  const std::vector<std::string>& columns = outline_.columns;
  const bool was_filling = std::exchange(filling_, true);
  for (const auto& [list, name] :
       {std::pair(file_column_, search_.records.file_column), {person_, search_.records.person}}) {
    const auto found = std::ranges::find(columns, comparable(name), comparable);
    gtk_combo_box_set_active(
        GTK_COMBO_BOX(list),
        name.empty() || found == columns.end() ? 0 : static_cast<int>(found - columns.begin()) + 1);
  }
  filling_ = was_filling;
}

void RecordsPanel::show_values() {
  const int chosen = filling_ ? -1 : chosen_in(column_);
  refill(value_, chosen < 0 ? std::vector<std::string>() : outline_.values.at(chosen));
  gtk_entry_set_text(entry_of(value_), "");
}

}  // namespace facesketch::plugin
