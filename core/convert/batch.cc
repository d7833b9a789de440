// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/batch.h"

#include <optional>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/image/each_picture.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

// Above this a picture keeps every core busy by itself.
constexpr std::int64_t kLargestSmallPicture = 2'000'000;

class Batch {
 public:
  Batch(const Plan& plan, std::shared_ptr<const Synthesiser> synthesiser,
        const ConvertOptions& options, ResultWriter writer)
      : plan_(plan),
        synthesiser_(std::move(synthesiser)),
        options_(options),
        writer_(std::move(writer)),
        to_photo_(synthesiser_->direction() == Direction::kToPhoto),
        transparent_(!to_photo_ && options.sketch.background == Background::kTransparent),
        failures_(plan.jobs.size()) {}

  BatchSummary run(const Progress& progress) {
    validate(option_table(options_));
    std::vector<std::filesystem::path> inputs;
    for (const Job& job : plan_.jobs) {
      if (!writer_) check_picture_format(job.output, transparent_, to_photo_);
      inputs.push_back(job.input);
    }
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
    Converted result{load_picture(job.input), {}, {}};
    prepare_folder(job.output.parent_path());
    {
      const Conversion conversion =
          facesketch::convert({result.source.pixels, result.source.alpha}, *synthesiser_, options_,
                              progress.part(0.1, 0.6));
      result.layers = conversion.render(progress.part(0.6, 0.85));
      result.faces = conversion.scene.layout.source_faces();
      note = conversion.note();
      if (!job.matte.empty())
        write_picture(job.matte, conversion.matte(), {.resolution = result.source.resolution},
                      plan_.rules);
    }
    progress.report(0.85, _("Saving"));
    if (writer_) return writer_(job, result);
    result.source.pixels.release();
    write_pictures(job, result.layers, result.source.resolution);
  }

  // The result goes last: where it exists, its layers do too.
  void write_pictures(const Job& job, const Layers& layers, const Resolution& resolution) const {
    const Metadata metadata{to_photo_ ? kSyntheticLabel : "", resolution};
    for (size_t i = 0; i < job.layers.size(); ++i)
      write_picture(job.layers[i], layers.at(i).pixels, metadata, plan_.rules);
    const cv::Mat flat = flatten(layers);
    write_picture(job.output, transparent_ ? cv::Mat(graphite_on_alpha(flat)) : flat, metadata,
                  plan_.rules);
  }

  const Plan& plan_;
  std::shared_ptr<const Synthesiser> synthesiser_;
  ConvertOptions options_;
  ResultWriter writer_;
  bool to_photo_;
  bool transparent_;
  std::vector<std::optional<LeftOut>> failures_;
};

}  // namespace

BatchSummary run_batch(const Plan& plan, const std::shared_ptr<const Synthesiser>& synthesiser,
                       const ConvertOptions& options, const Progress& progress,
                       const ResultWriter& writer) {
  return Batch(plan, synthesiser, options, writer).run(progress);
}

}  // namespace facesketch
