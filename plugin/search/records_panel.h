// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing the table of records and its filter, from lists of what it holds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plugin/dialogs/controls.h"
#include "plugin/dialogs/worker.h"
#include "plugin/search/search_job.h"

namespace facesketch::plugin {

class RecordsPanel {
 public:
  // `settings` sets the variables of `search`.
  RecordsPanel(Settings& settings, const SearchSettings& search);

  // Makes the widget; to be called once.
  GtkWidget* widget();

 private:
  struct Outline {
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> values;  // of each column that has few
    bool operator==(const Outline&) const = default;
  };

  static Outline outline_of(const Table& table);

  GtkWidget* column_choice(const char* option);
  GtkWidget* condition_builder();
  void add_condition();
  void follow_settings();
  void show(const Outline& outline);
  void show_chosen_columns();
  void show_values();
  // On the worker's thread.
  std::string count_photos(const std::string& folder, const RecordOptions& options);

  Settings& settings_;
  const SearchSettings& search_;
  std::optional<std::pair<std::string, RecordOptions>> asked_;  // of the worker, with the folder
  Outline outline_;
  bool filling_ = false;
  bool just_unfolded_ = false;
  GtkWidget* details_ = nullptr;
  GtkWidget* file_column_ = nullptr;
  GtkWidget* person_ = nullptr;
  GtkWidget* column_ = nullptr;
  GtkWidget* relation_ = nullptr;
  GtkWidget* value_ = nullptr;
  GtkWidget* count_ = nullptr;
  GtkWidget* reading_ = nullptr;
  // These two are the worker's.
  std::string listed_folder_;
  std::vector<std::string> photos_;
  Worker worker_;
};

}  // namespace facesketch::plugin
