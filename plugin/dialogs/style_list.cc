// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/style_list.h"

#include <algorithm>

#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "plugin/call/call.h"
#include "plugin/call/styles.h"
#include "plugin/dialogs/as_shown.h"
#include "plugin/dialogs/signals.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

enum StyleColumn { kSample, kName };

const cv::Size kSampleSize(48, 60);

cv::Mat3b sample_in(const std::string& model, const Progress& progress) {
  return thumbnail_of(convert({read_picture(data_file("sample.jpg"))},
                              *load_style(model, Direction::kToSketch), {}, progress),
                      kSampleSize, progress);
}

}  // namespace

StyleList::StyleList(Settings& settings)
    : settings_(settings),
      store_(gtk_list_store_new(2, GDK_TYPE_PIXBUF, G_TYPE_STRING)),
      worker_([](const Error&) {}) {}

GtkWidget* StyleList::widget(Controls& controls) {
  add("");
  for (const std::filesystem::path& file : own_styles()) add(file.string());

  GtkWidget* list = gtk_combo_box_new_with_model(GTK_TREE_MODEL(store_.get()));
  combo_ = GTK_COMBO_BOX(list);
  GtkCellRenderer* thumbnail = gtk_cell_renderer_pixbuf_new();
  gtk_cell_renderer_set_fixed_size(thumbnail, kSampleSize.width, kSampleSize.height);
  GtkCellRenderer* name = gtk_cell_renderer_text_new();
  g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 12, "xpad", 6, nullptr);
  gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(list), thumbnail, FALSE);
  gtk_cell_layout_pack_start(GTK_CELL_LAYOUT(list), name, TRUE);
  gtk_cell_layout_add_attribute(GTK_CELL_LAYOUT(list), thumbnail, "pixbuf", kSample);
  gtk_cell_layout_add_attribute(GTK_CELL_LAYOUT(list), name, "text", kName);
  settings_.watch([this] { select(value_text(find_option(settings_.table(), "model").value())); });
  on(list, "changed",
     [this] { settings_.set("model", models_.at(gtk_combo_box_get_active(combo_))); });
  draw_thumbnails();

  GtkWidget* browse =
      button(_("Brows_e…"), _("Use a style file from another folder"), [this, list] {
        const auto file = choose_file(
            list, {_("Choose a Style"), GTK_FILE_CHOOSER_ACTION_OPEN, {}, "*.[fF][sS][mM]"});
        if (file) settings_.set("model", file->string());
      });
  GtkWidget* line =
      with_tooltip(controls.labelled("model", list),
                   _("The starter style, and those that you have made with Train a Style"));
  pack(line, column({growing(row({})), browse, growing(row({}))}, 0));
  return line;
}

void StyleList::add(const std::string& model) {
  models_.push_back(model);
  const std::string name =
      model.empty() ? _("Starter") : printable(std::filesystem::path(model).stem().string());
  gtk_list_store_insert_with_values(store_.get(), nullptr, -1, kName, name.c_str(), -1);
}

void StyleList::select(const std::string& model) {
  const auto index = static_cast<size_t>(std::ranges::find(models_, model) - models_.begin());
  if (index == models_.size()) {
    add(model);
    draw_thumbnails();
  }
  gtk_combo_box_set_active(combo_, static_cast<int>(index));
}

void StyleList::draw_thumbnails() {
  worker_.start([this, models = models_](const Worker::Link& link) {
    for (; thumbnails_ < models.size(); ++thumbnails_) {
      link.progress().report(0, {});
      cv::Mat3b thumbnail;
      // A damaged style stays in the list, and says what is wrong with it when it is chosen.
      attempt([&] { thumbnail = sample_in(models[thumbnails_], link.progress()); });
      if (thumbnail.empty()) continue;
      link.post([this, thumbnail, index = static_cast<int>(thumbnails_)] {
        set_cell(store_.get(), index, kSample, pixbuf_of(thumbnail).get());
      });
    }
  });
}

}  // namespace facesketch::plugin
