// SPDX-License-Identifier: GPL-3.0-or-later
// Small widgets, written in what GTK 2 and GTK 3 have in common.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "plugin/call/owned.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

// Marks a child of a row or a column as one that takes the spare room.
GtkWidget* growing(GtkWidget* child);

void pack(GtkWidget* box, GtkWidget* child);
GtkWidget* row(std::initializer_list<GtkWidget*> children, int spacing = 6);
GtkWidget* column(std::initializer_list<GtkWidget*> children, int spacing = 6);
GtkWidget* framed(const char* title, GtkWidget* child);
GtkWidget* scrolled(GtkWidget* child, cv::Size size);

// As wide as `child`, which scrolls if it is taller than a small screen allows.
GtkWidget* side_pane(GtkWidget* child);

// Wrapped text. Like every text here, it is never read as markup.
GtkWidget* note(const std::string& text = {});
void set_note(GtkWidget* note, const std::string& text);

GtkWidget* with_tooltip(GtkWidget* widget, const char* tooltip);
GtkWidget* button(const char* label, const char* tooltip, std::function<void()> pressed);
GtkWidget* icon_button(const char* icon, const char* tooltip, std::function<void()> pressed);

bool is_down(GtkWidget* toggle);
void set_down(GtkWidget* toggle, bool down);

// Of a drop-down list. The choice is -1 if there is none.
void refill(GtkWidget* list, const std::vector<std::string>& items);
int chosen_in(GtkWidget* list);
GtkEntry* entry_of(GtkWidget* list);

// The mnemonic of the text leads to the widget.
GtkWidget* label_for(GtkWidget* widget, const char* text);

GtkWidget* fold(const char* title, GtkWidget* content);

Owned<GdkPixbuf> pixbuf_of(const cv::Mat3b& picture);

// `value` is a pixbuf or a text, as the column holds.
void set_cell(GtkListStore* store, int row, int column, const void* value);

// -1 if there is none.
int selected_row_in(GtkTreeSelection* selection);

struct FileQuestion {
  const char* title;
  GtkFileChooserAction action;
  std::filesystem::path start{};  // a folder to open, or for saving a name to suggest
  const char* pattern = nullptr;  // of the files to show
};

// Asks before it returns an existing file to save to.
std::optional<std::filesystem::path> choose_file(GtkWidget* parent, const FileQuestion& question);

}  // namespace facesketch::plugin
