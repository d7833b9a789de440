// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/train.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/convert/known_files.h"
#include "core/training/train_to_file.h"

namespace facesketch::plugin {

namespace fs = std::filesystem;

fs::path style_file(const TrainSettings& settings) {
  if (!settings.output.empty()) return settings.output;
  const std::string name = settings.name.empty()
                               ? fs::weakly_canonical(settings.pairs).filename().string()
                               : settings.name;
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos) {
    throw Error(Fault::kUsage,
                format(_("“%s” cannot name a style: it must not start with a dot or hold a slash."),
                       printable(name).c_str()));
  }
  return styles_folder() / (name + ".fsm");
}

TrainedStyle train_style(const FoundPairs& found, const TrainSettings& settings,
                         const Progress& progress) {
  TrainedStyle style{style_file(settings), 0, found.left_out};
  const auto note_unusable = [&](const std::vector<LeftOut>& files) {
    style.left_out.insert(style.left_out.end(), files.begin(), files.end());
  };
  const Model model =
      train_to_file(found, settings.options, style.file, settings.force, progress, note_unusable);
  style.pairs = model.lone_drawings > 0 ? 0 : model.pairs;
  return style;
}

}  // namespace facesketch::plugin
