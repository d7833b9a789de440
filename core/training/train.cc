// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/train.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/presets.h"
#include "core/search/matchers/matcher.h"
#include "core/training/examples.h"
#include "core/training/fit_correction.h"
#include "core/training/fit_detail.h"
#include "core/training/fit_mapping.h"
#include "core/training/fit_strokes.h"
#include "core/training/prototypes.h"
#include "core/training/registration.h"

namespace facesketch {
namespace {

void check_trainable(const Model& model) {
  if (model.pairs == 0) throw Error(Fault::kUnsuited, _("There is no usable pair to train on."));
  if (model.shareable && model.pairs < kLeastFacesAveraged) {
    throw Error(Fault::kUnsuited,
                format(_("A shareable model averages at least %d different faces, but the number "
                         "of usable pairs is %d."),
                       kLeastFacesAveraged, model.pairs));
  }
  const cv::Size frame = model.frame.size;
  if (model.parameters.patch > std::min(frame.width, frame.height)) {
    throw Error(Fault::kUnsuited,
                format(_("The pictures are %d×%d, too small for a patch of %d pixels."),
                       frame.width, frame.height, model.parameters.patch));
  }
}

Mapping train_direction(const ExampleSet& set, const Model& model, const Progress& progress) {
  progress.report(0, _("Learning the tones"));
  Mapping mapping = fit_mapping(set, model.preset(), model.parameters.patch);
  fit_detail(set, model, mapping, progress.part(0.3, 1));
  if (model.shareable) average_into_prototypes(mapping, model.frame.size);
  return mapping;
}

}  // namespace

Model train(const TrainingSet& set, const TrainOptions& options, const Progress& progress) {
  TrainOptions checked = options;
  validate(option_table(checked));
  Model model;
  model.method = options.method;
  model.parameters = parameters_for(options.method, options.parameters);
  model.frame = set.frame;
  model.pairs = static_cast<int>(set.pairs.size());
  model.shareable = options.shareable;
  check_trainable(model);

  // Nothing shows that a network's weights are averages of many faces, as a shareable model's must
  // be.
  const bool corrected =
      model.preset().corrected && !model.shareable && model.pairs >= kLeastPairsCorrected;
  const double split = corrected ? 0.3 : 0.75;
  const Progress first = progress.part(0, split);
  ExampleSets sets = examples_from(set, model.preset(), first.part(0, 0.3));
  if (model.preset().strokes) model.strokes = fit_strokes(sets.to_sketch, model.frame);
  if (model.preset().registers) register_sketches(model, sets, first.part(0.3, 0.6));
  model.to_sketch = train_direction(sets.to_sketch, model, first.part(0.6, 0.8));
  model.to_photo = train_direction(sets.to_photo, model, first.part(0.8, 1));
  const Progress rest = progress.part(split, 1);
  if (corrected)
    model.to_sketch.correction = fit_correction(sets.to_sketch, model, rest.part(0, 0.9));

  FramedPictures pictures;
  for (const FramedPair& pair : set.pairs) {
    pictures.photos.push_back(pair.photo);
    pictures.sketches.push_back(pair.sketch);
  }
  model.matchers = train_matchers(model, pictures, rest.part(corrected ? 0.9 : 0, 1));
  return model;
}

}  // namespace facesketch
