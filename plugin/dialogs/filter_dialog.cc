// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/filter_dialog.h"

#include "core/base/text.h"
#include "core/convert/marks_choice.h"
#include "plugin/dialogs/dialog.h"
#include "plugin/dialogs/presets.h"
#include "plugin/dialogs/style_list.h"
#include "plugin/dialogs/widgets.h"
#include "plugin/jobs/filter.h"

namespace facesketch::plugin {
namespace {

class FilterDialog {
 public:
  FilterDialog(const Call& call, const Source& source, Recipe& filter, Confining confining)
      : preview_(source, call.settings, filter, std::move(confining),
                 [this](bool usable) { dialog_.allow_ok(usable); }),
        styles_(call.settings),
        dialog_(call, filter_title(filter.direction), _("_OK")) {
    Controls controls(call.settings);
    GtkWidget* side = column({styles_.widget(controls)});
    const Usable usable = [&filter, this](const Option& option) {
      return !(preview_.is_grey() && option.needs_colour) &&
             applies(option, filter.options.sketch, filter.model.empty());
    };
    const bool to_sketch = filter.direction == Direction::kToSketch;
    yield_to_a_drawing(call.settings);
    if (to_sketch) pack(side, preview_.looks());
    if (source.grey) pack(side, offer_of_colour(source.image));
    controls.pack_main(side, usable);
    if (to_sketch) {
      pack(side, folded_controls(call.settings, Tier::kMore, _("Materia_ls and Hand"), 1, usable));
    } else {
      pack(side,
           folded_controls(call.settings, Tier::kMore, _("_Beard, Clothes and Case"), 1, usable));
      pack(side,
           note(_("The result is a guess made from the drawing, and not a photograph of anyone.")));
    }
    pack(side, folded_controls(call.settings, Tier::kOutput, _("Print and Retouching"), 1, usable));
    pack(side, preset_controls(call.settings, filter));
    pack(side, folded_controls(call.settings, Tier::kAdvanced, _("_Advanced")));
    dialog_.fill(row({growing(preview_.widget()), side_pane(side)}, 12));
  }

  void run() { dialog_.wait_for_ok(); }

 private:
  GtkWidget* offer_of_colour(Image image) {
    GtkWidget* line = row({growing(note(_("The image is greyscale, so it cannot hold colour.")))});
    pack(line,
         button(_("Convert to RGB"), _("Convert the image, as Image > Mode > RGB does"), [=, this] {
           if (gimp_image_convert_rgb(image) == FALSE) return;
           gimp_displays_flush();
           gtk_widget_hide(line);
           preview_.allow_colour();
         }));
    return line;
  }

  Preview preview_;
  StyleList styles_;
  Dialog dialog_;
};

}  // namespace

void run_filter_dialog(const Call& call, const Source& source, Recipe& recipe,
                       Confining confining) {
  FilterDialog(call, source, recipe, std::move(confining)).run();
}

}  // namespace facesketch::plugin
