// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/batch/batch.h"

#include <array>
#include <optional>

#include "core/base/error.h"
#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/option_table.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/picture_file.h"
#include "core/synthesis/converter.h"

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
        transparent_(!to_photo_ && options.background == Background::kTransparent),
        failures_(plan.jobs.size()) {}

  BatchSummary run(const Progress& progress) {
    validate(options_);
    std::vector<int> together;
    std::vector<int> alone;
    for (int i = 0; i < static_cast<int>(plan_.jobs.size()); ++i) {
      const Job& job = plan_.jobs[i];
      if (!writer_) check_picture_format(job.output, transparent_, to_photo_);
      attempt(i, [&] {
        const bool small =
            !writer_ && plan_.jobs.size() > 1 && picture_pixels(job.input) <= kLargestSmallPicture;
        (small ? together : alone).push_back(i);
      });
    }

    const double share =
        1 / static_cast<double>(std::max<size_t>(together.size() + alone.size(), 1));
    double done = share * static_cast<double>(together.size());
    parallel_for(
        static_cast<int>(together.size()), progress.part(0, done), _("Converting"),
        [&](int i) { attempt(together[i], [&] { convert(plan_.jobs[together[i]], {}); }); });
    for (const int i : alone) {
      attempt(i, [&] { convert(plan_.jobs[i], progress.part(done, done + share)); });
      done += share;
    }

    BatchSummary summary{0, plan_.refused};
    for (const std::optional<LeftOut>& failure : failures_) {
      if (failure) summary.failed.push_back(*failure);
      summary.done += failure ? 0 : 1;
    }
    return summary;
  }

 private:
  // Records a step's failure against its job. Only cancelling and wrong options stop the batch.
  void attempt(int job, const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& failure) {
      const auto* error = dynamic_cast<const Error*>(&failure);
      if (error != nullptr &&
          (error->fault() == Fault::kCancelled || error->fault() == Fault::kUsage)) {
        throw;
      }
      failures_[job] = failure_of(plan_.jobs[job].input, describe(failure));
    }
  }

  void convert(const Job& job, const Progress& progress) const {
    progress.report(0, _("Reading"));
    Converted result{read_picture(job.input), {}, {}};
    prepare_folder(job.output.parent_path());
    {
      Converter converter(synthesiser_, result.source);
      result.layers = converter.render(options_, progress.part(0.1, 0.85));
      if (writer_) result.faces = converter.chosen_faces(options_);
    }
    progress.report(0.85, _("Saving"));
    if (writer_) return writer_(job, result);
    result.source.release();
    write_pictures(job, result.layers);
  }

  // The result goes last: where it exists, its layers do too.
  void write_pictures(const Job& job, const Layers& layers) const {
    const std::string label = to_photo_ ? kSyntheticLabel : "";
    const std::array<cv::Mat, 3> parts = {layers.initial, layers.detail, layers.strokes};
    for (size_t i = 0; i < job.layers.size(); ++i) write_picture(job.layers[i], parts.at(i), label);
    const cv::Mat flat = flatten(layers);
    write_picture(job.output, transparent_ ? cv::Mat(graphite_on_alpha(flat)) : flat, label);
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
