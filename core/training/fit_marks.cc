// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_marks.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/model_file.h"
#include "core/specimen/palette.h"
#include "core/specimen/specimen.h"
#include "core/training/examples.h"

namespace facesketch {

int fit_marks(std::vector<std::filesystem::path> drawings, bool shareable, Model& model,
              std::vector<LeftOut>& left_out, const Progress& progress) {
  constexpr int kMostDrawings = 4;
  const std::vector<int> spread = spread_over(static_cast<int>(drawings.size()), kMostDrawings);
  for (size_t i = 0; i < spread.size(); ++i) std::swap(drawings[i], drawings[spread[i]]);
  std::vector<Specimen> specimens;
  for (size_t i = 0; i < drawings.size() && specimens.size() < kMostDrawings; ++i) {
    progress.report(static_cast<double>(specimens.size()) / kMostDrawings, _("Studying the marks"));
    try {
      specimens.push_back(read_specimen(drawings[i]));
    } catch (const Error& error) {
      left_out.push_back({drawings[i], error.what()});
    }
  }
  if (specimens.empty()) return 0;
  const Specimen specimen = joined(specimens);
  const StrokeStyle fitted = palette_of(specimen).style;
  model.strokes.medium = fitted.medium;
  model.strokes.paper = fitted.paper;
  model.strokes.pigment = fitted.pigment;
  if (!shareable) model.specimen = specimen;
  return specimen.drawings;
}

Model style_from_drawings(const std::vector<std::filesystem::path>& drawings, TrainOptions options,
                          std::vector<LeftOut>& left_out, const Progress& progress) {
  for (const Option& option :
       OptionTable{method_option(options.method)} + option_table(options.parameters)) {
    if (option.value() == option.default_value()) continue;
    throw Error(
        Fault::kUsage,
        format(
            _("The option “%s” needs pairs of photos and sketches, and only drawings were found."),
            option.name));
  }
  Model model = read_model({});
  model.lone_drawings = fit_marks(drawings, options.shareable, model, left_out, progress);
  if (model.lone_drawings == 0) {
    throw Error(Fault::kUnsuited,
                format(_("None of the drawings can be used. %s"), left_out.at(0).reason.c_str()));
  }
  return model;
}

}  // namespace facesketch
