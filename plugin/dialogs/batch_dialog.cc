// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/batch_dialog.h"

#include "core/base/text.h"
#include "core/convert/marks_choice.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/style_list.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {

BatchSummary run_batch_dialog(const Call& call, const BatchSettings& batch) {
  StyleList styles(call.settings);
  Dialog dialog(call, _("Convert a Folder"), _("C_onvert"));

  Controls files(call.settings);
  GtkWidget* left = column(
      {files.control("direction"),
       files.folder("input", _("Folder to Convert"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
       files.folder("output", _("Folder for the Results"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
       files.control("format"), files.control("force")});

  Controls look(call.settings);
  GtkWidget* right = column({styles.widget(look)});
  const Usable usable = [&batch](const Option& option) {
    ConvertOptions any;
    return has_option(option_table(any, batch.filter.direction), option.name) &&
           applies(option, batch.filter.options.sketch, batch.filter.model.empty());
  };
  yield_to_a_drawing(call.settings);
  look.pack_one(right, "medium", usable);
  look.pack_main(right, usable);
  pack(left, folded_controls(call.settings, Tier::kOutput, _("Print and Retouching"), 1, usable));
  pack(left, folded_controls(call.settings, Tier::kMore, _("Materia_ls and Hand"), 1, usable));
  pack(left, folded_controls(call.settings, Tier::kAdvanced, _("_Advanced")));
  call.settings.watch([&] { dialog.allow_ok(!batch.input.empty() && !batch.output.empty()); });
  gtk_widget_set_size_request(left, 380, -1);
  dialog.fill(
      row({growing(side_pane(framed(_("Files"), left))), side_pane(framed(_("Look"), right))}, 18));

  BatchSummary summary;
  do {
    dialog.wait_for_ok();
  } while (
      !dialog.work([&](const Progress& progress) { summary = convert_folder(batch, progress); }));
  std::vector<LeftOut> named = summary.failed;
  std::ranges::copy(summary.notes, std::back_inserter(named));
  show_summary(dialog.window(),
               format(_("Pictures converted: %d. Pictures that failed: %d."), summary.done,
                      static_cast<int>(summary.failed.size())),
               reasons_of(named));
  return summary;
}

}  // namespace facesketch::plugin
