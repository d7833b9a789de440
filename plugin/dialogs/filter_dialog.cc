// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/filter_dialog.h"

#include "core/base/text.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/preview.h"
#include "plugin/dialogs/style_list.h"
#include "plugin/dialogs/widgets.h"

namespace facesketch::plugin {
namespace {

class FilterDialog {
 public:
  FilterDialog(const Call& call, FilterSettings& filter)
      : preview_(read_source(call), call.settings, filter,
                 [this](bool usable) { dialog_.allow_ok(usable); }),
        styles_(call.settings),
        dialog_(call, filter_title(filter.direction), _("_OK")) {
    Controls controls(call.settings);
    GtkWidget* side = column({styles_.widget(controls)});
    const bool grey = base_type(call.image) != GIMP_RGB;
    controls.pack_main(side,
                       [grey](const Option& option) { return !(grey && option.needs_colour); });
    GtkWidget* advanced = folded_controls(call.settings, Tier::kAdvanced);
    if (filter.direction == Direction::kToPhoto) {
      pack(side, note(_("The result is a guess made from the drawing, and not a photograph of "
                        "anyone.")));
    } else {
      GtkWidget* more = folded_controls(call.settings, Tier::kMore);
      open_one_at_a_time(more, advanced);
      pack(side, more);
    }
    pack(side, advanced);
    dialog_.fill(row({growing(preview_.widget()), side}, 12));
  }

  void run() { dialog_.wait_for_ok(); }

 private:
  Preview preview_;
  StyleList styles_;
  Dialog dialog_;
};

}  // namespace

void run_filter_dialog(const Call& call, FilterSettings& filter) {
  FilterDialog(call, filter).run();
}

}  // namespace facesketch::plugin
