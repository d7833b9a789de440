// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/train_to_file.h"

#include "core/base/output_guard.h"
#include "core/base/safe_write.h"
#include "core/model/model_file.h"
#include "core/training/fit_marks.h"
#include "core/training/train.h"

namespace facesketch {

Model train_to_file(const FoundPairs& found, const TrainOptions& options,
                    const std::filesystem::path& output, bool force, const Progress& progress,
                    const std::function<void(const std::vector<LeftOut>&)>& on_unusable) {
  std::vector<std::filesystem::path> inputs = found.drawings;
  for (const PairFiles& pair : found.pairs) inputs.insert(inputs.end(), {pair.photo, pair.sketch});
  for (const LeftOut& unpaired : found.left_out) inputs.push_back(unpaired.file);
  OutputGuard(inputs, force).claim(output);
  prepare_folder(output.parent_path());

  Model model;
  std::vector<LeftOut> unusable;
  if (found.drawings.empty()) {
    const TrainingSet set = load_pairs(found.pairs, options.aligned, progress.part(0, 0.1));
    on_unusable(set.left_out);
    model = train(set, options, progress.part(0.1, 0.95));
    if (model.preset().strokes)
      fit_marks(set.sketch_files, options.shareable, model, unusable, progress.part(0.95, 1));
  } else {
    model = style_from_drawings(found.drawings, options, unusable, progress);
    on_unusable(unusable);
  }
  write_model(output, model, force);
  return model;
}

}  // namespace facesketch
