// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/batch.h"

#include <optional>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/convert/following.h"
#include "core/convert/marks_choice.h"
#include "core/image/each_picture.h"
#include "core/image/picture_file.h"
#include "core/marks/svg.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

// Above this a picture keeps every core busy by itself.
constexpr std::int64_t kLargestSmallPicture = 2'000'000;

bool is_svg(const std::filesystem::path& file) {
  return folded(file.extension().string()) == ".svg";
}

class Batch {
 public:
  Batch(const Plan& plan, std::shared_ptr<const Synthesiser> synthesiser, Recipe chosen,
        const Recipe& earlier, ResultWriter writer)
      : plan_(plan),
        synthesiser_(std::move(synthesiser)),
        chosen_(std::move(chosen)),
        earlier_(earlier),
        writer_(std::move(writer)),
        to_photo_(synthesiser_->direction() == Direction::kToPhoto),
        transparent_(!to_photo_ && chosen_.options.sketch.background == Background::kTransparent),
        failures_(plan.jobs.size()) {}

  BatchSummary run(const Progress& progress) {
    std::vector<std::filesystem::path> inputs;
    for (const Job& job : plan_.jobs) {
      if (!writer_) check_format(job.output);
      inputs.push_back(job.input);
      if (is_svg(job.output))
        chosen_.options.sketch = with_strokes(synthesiser_->model(), chosen_.options.sketch);
    }
    const std::future<void> networks = load_networks_meanwhile();
    check_options(*synthesiser_, chosen_.options);
    std::vector<std::string> notes(inputs.size());
    for_each_picture(
        inputs,
        {.stage = _("Converting"),
         .largest_shared = writer_ ? 0 : kLargestSmallPicture,
         .work = [&](int i, const Progress& part) { convert(plan_.jobs[i], notes[i], part); },
         .failed =
             [&](int i, const Error& error) {
               failures_[i] = {inputs[i], error.what()};
             }},
        progress);

    if (plan_.jobs.size() > 1) save_recipe(chosen_);
    BatchSummary summary{0, plan_.refused, plan_.passed_over};
    for (const std::optional<LeftOut>& failure : failures_) {
      if (failure) summary.failed.push_back(*failure);
      summary.done += failure ? 0 : 1;
    }
    for (size_t i = 0; i < notes.size(); ++i) {
      if (!notes[i].empty()) summary.notes.push_back(failure_of(inputs[i], notes[i]));
    }
    return summary;
  }

 private:
  void convert(const Job& job, std::string& note, const Progress& progress) const {
    progress.report(0, _("Reading"));
    Picture source = load_picture(job.input);
    prepare_folder(job.output.parent_path());
    Recipe made = chosen_;
    const Followed followed = with_corrections(chosen_.options, earlier_, source.pixels);
    made.options = followed.options;
    const Conversion conversion = facesketch::convert(
        {.picture = source.pixels, .alpha = source.alpha, .resolution = source.resolution},
        *synthesiser_, made.options, progress.part(0.1, 0.6));
    note = followed.note + (followed.note.empty() || conversion.note().empty() ? "" : " ") +
           conversion.note();
    if (writer_ || !plan_.recipe.empty())
      made = as_made(made, synthesiser_->model(), source.pixels, conversion);
    const Resolution resolution = made.options.page.resolution(source.resolution);
    source = {};
    writer_ ? writer_(job, conversion, made, resolution)
            : write(job, conversion, resolution, progress);
    if (plan_.jobs.size() == 1) save_recipe(made);
  }

  void write(const Job& job, const Conversion& conversion, const Resolution& resolution,
             const Progress& progress) const {
    const bool svg = is_svg(job.output);
    std::map<std::string, cv::Mat> pictures;
    if (!job.sides.empty()) pictures = conversion.files(progress.part(0.6, 0.85));
    if (job.sides.empty() && !svg) pictures[""] = conversion.picture(progress.part(0.6, 0.85));
    progress.report(0.85, _("Saving"));
    const Metadata metadata{to_photo_ ? kSyntheticLabel : "", resolution};
    std::string result;
    parallel_for(static_cast<int>(job.sides.size()) + 1, [&](int i) {
      if (i > 0) {
        const auto& [side, file] = *std::next(job.sides.begin(), i - 1);
        return write_picture(file, pictures.at(side), metadata, plan_.rules);
      }
      result =
          svg ? svg_of(*conversion.drawing, conversion.scene.layout.turn, resolution, !transparent_)
              : encode_picture(job.output, pictures.at(""), metadata);
    });
    // The result goes last: where it exists, its layers do too.
    write_file(job.output, result, plan_.rules);
  }

  void save_recipe(const Recipe& recipe) const {
    if (plan_.recipe.empty()) return;
    prepare_folder(plan_.recipe.parent_path());
    write_file(plan_.recipe, recipe_text(recipe), plan_.rules);
  }

  void check_format(const std::filesystem::path& output) const {
    if (!is_svg(output)) return check_picture_format(output, transparent_, to_photo_);
    const SketchOptions& sketch = chosen_.options.sketch;
    if (!to_photo_ && synthesiser_->model().preset().strokes && sketch.strokes > 0 &&
        sketch.like.empty())
      return;
    throw Error(Fault::kUsage,
                format(_("Cannot write “%s”. %s"), display_name(output).c_str(),
                       _("SVG holds the planned strokes of a sketch, and this has none.")));
  }

  const Plan& plan_;
  std::shared_ptr<const Synthesiser> synthesiser_;
  Recipe chosen_;
  const Recipe& earlier_;
  ResultWriter writer_;
  bool to_photo_;
  bool transparent_;
  std::vector<std::optional<LeftOut>> failures_;
};

}  // namespace

BatchSummary run_batch(const Plan& plan, const std::shared_ptr<const Synthesiser>& synthesiser,
                       const Recipe& chosen, const Recipe& earlier, const Progress& progress,
                       const ResultWriter& writer) {
  return Batch(plan, synthesiser, chosen, earlier, writer).run(progress);
}

}  // namespace facesketch
