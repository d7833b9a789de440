// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/filter_dialog.h"

#include "core/base/text.h"
#include "core/convert/marks_choice.h"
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
    const Usable usable = [&filter,
                           grey = base_type(call.image) != GIMP_RGB](const Option& option) {
      return !(grey && option.needs_colour) &&
             applies(option, filter.options.sketch, filter.model.empty());
    };
    const bool to_sketch = filter.direction == Direction::kToSketch;
    yield_to_a_drawing(call.settings);
    if (to_sketch) pack(side, preview_.looks());
    controls.pack_main(side, usable);
    if (to_sketch) {
      pack(side, folded_controls(call.settings, Tier::kMore, _("Materia_ls and Hand"), 1, usable));
      pack(side, folded_controls(call.settings, Tier::kOutput, _("Print and Retouching")));
    } else {
      pack(side,
           note(_("The result is a guess made from the drawing, and not a photograph of anyone.")));
    }
    pack(side, folded_controls(call.settings, Tier::kAdvanced, _("_Advanced")));
    dialog_.fill(row({growing(preview_.widget()), side_pane(side)}, 12));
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
