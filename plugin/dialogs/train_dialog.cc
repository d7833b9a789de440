// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/train_dialog.h"

#include <optional>

#include "core/base/text.h"
#include "plugin/dialogs/controls.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/messages.h"
#include "plugin/dialogs/pair_list.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

namespace fs = std::filesystem;

class TrainDialog {
 public:
  TrainDialog(const Call& call, TrainSettings& train)
      : train_(train),
        pairs_([this] {
          dialog_.allow_ok(!pairs_.found().pairs.empty() || !pairs_.found().drawings.empty());
        }),
        dialog_(call, _("Train a Style"), _("Train Styl_e")) {
    Controls controls(call.settings);
    GtkWidget* main = row({growing(controls.control("name"))}, 12);
    controls.pack_main(main);
    dialog_.fill(column(
        {controls.folder("pairs", _("Folder of Pairs"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
         growing(pairs_.widget()), main,
         folded_controls(call.settings, Tier::kAdvanced, _("_Advanced"), 3)}));
    call.settings.watch([this] {
      if (std::exchange(scanned_, train_.pairs) != train_.pairs) pairs_.scan(train_.pairs);
      pairs_.set_aligned(train_.options.aligned);
    });
  }

  fs::path run() {
    TrainedStyle style;
    const auto train = [&](const Progress& progress) {
      // The list goes on being checked meanwhile, so training takes a copy.
      style = train_style(FoundPairs(pairs_.found()), train_, progress);
    };
    do {
      dialog_.wait_for_ok();
    } while (!may_write() || !dialog_.work(train));
    show_summary(dialog_.window(), summary(style), reasons_of(style.left_out));
    return style.file;
  }

 private:
  bool may_write() {
    fs::path file;
    train_.output.clear();
    if (!guarded([&] { file = style_file(train_); }, dialog_.window())) return false;
    std::error_code missing;
    if (!fs::exists(file, missing)) return true;
    train_.force = confirm(dialog_.window(),
                           format(_("There is a style named “%s” already. Replace it?"),
                                  display_name(file.stem()).c_str()),
                           _("_Replace"));
    return train_.force;
  }

  [[nodiscard]] std::string summary(const TrainedStyle& style) const {
    const std::string name = display_name(style.file.stem());
    return (style.pairs > 0
                ? format(_("“%s” is now in the list of styles. Pairs used: %d."), name.c_str(),
                         style.pairs)
                : format(_("“%s” is now in the list of styles, made from drawings alone."),
                         name.c_str())) +
           "\n\n" +
           format(train_.options.shareable
                      ? _("To pass it on, copy the file “%s”.")
                      : _("The file “%s” holds pictures of the sitters, so keep it to yourself."),
                  display_name(style.file).c_str());
  }

  TrainSettings& train_;
  std::optional<std::string> scanned_;  // the folder in the list
  PairList pairs_;
  Dialog dialog_;
};

}  // namespace

fs::path run_train_dialog(const Call& call, TrainSettings& train) {
  return TrainDialog(call, train).run();
}

}  // namespace facesketch::plugin
