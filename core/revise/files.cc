// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/files.h"

#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/image/each_picture.h"
#include "core/image/formats.h"
#include "core/model/model_file.h"
#include "core/revise/loop.h"
#include "core/revise/morph.h"
#include "core/revise/reviser.h"
#include "core/revise/start.h"

namespace facesketch::revise {
namespace {

namespace fs = std::filesystem;

Error misuse(const char* message) { return {Fault::kUsage, message}; }

void check_request(const FileRequest& request, const fs::path& output) {
  const Origin& origin = request.options.origin;
  if (origin.start && (!request.inputs.empty() || origin.morph)) {
    throw misuse(_("--start draws a face from nothing, so it takes no picture."));
  }
  if (origin.morph && origin.eyes) {
    throw misuse(_("--eyes fits one picture, so it cannot go with --morph."));
  }
  if (!is_loop_file(output)) return check_picture_format(output, false, false);
  if (request.options.revision.caricature == 0) {
    throw misuse(_("A GIF is a looping caricature: give --caricature, such as 0.5."));
  }
}

Sitter sitter_in(const Picture& picture, const Origin& origin, std::string& note) {
  const ChosenFace chosen = choose_face(picture.pixels, origin);
  if (!chosen.others.empty() && origin.face == 0 && !origin.eyes) {
    note = _("There are several faces, and the largest was revised. Choose another with --face.");
  }
  return find_sitter(picture.pixels, picture.alpha, chosen, origin.kind);
}

// The labels of the source are kept.
std::string label_of(const Picture& source, bool altered) {
  std::vector<std::string> labels;
  if (source.is_labelled(kSyntheticLabel)) labels.emplace_back(kSyntheticLabel);
  if (altered || source.is_labelled(kAlteredLabel)) labels.emplace_back(kAlteredLabel);
  return joined(labels, "\n", std::identity());
}

void write_revised(const Sitter& sitter, const Revision& revision, Metadata metadata,
                   const fs::path& output, WriteRules rules) {
  prepare_folder(output.parent_path());
  if (is_loop_file(output))
    return write_file(output, caricature_loop(sitter, revision, metadata.comment), rules);
  const PictureFormat& kind = *format_of(output);
  if (!kind.comment && !sitter.drawn && !metadata.comment.empty()) {
    throw cannot_write(output, _("an altered photo is labelled as one, which needs PNG or JPEG"));
  }
  if (!kind.comment) metadata.comment.clear();
  Reviser reviser(sitter);
  write_picture(output,
                kind.alpha ? reviser.picture_with_alpha(revision) : reviser.picture(revision),
                metadata, rules);
}

Picture morphed(const std::vector<FoundPicture>& files, Origin& origin, std::vector<LeftOut>& notes,
                const Progress& progress) {
  constexpr double kKeptEyeDistance = 400;  // at most, for all but the first
  if (files.size() < 2 || files.size() > kMostMorphed) {
    throw Error(Fault::kUsage, format(_("--morph takes from 2 to %zu pictures."), kMostMorphed));
  }
  Picture result;
  std::vector<Sitter> sitters;
  for (const FoundPicture& file : files) {
    progress.report(static_cast<double>(sitters.size()) / static_cast<double>(files.size()),
                    _("Reading"));
    const Picture picture = load_picture(file.path);
    std::string note;
    try {
      sitters.push_back(sitter_in(picture, origin, note));
    } catch (const Error& error) {
      throw Error(error.fault(), failure_of(file.path, error.what()).reason);
    }
    if (!note.empty()) notes.push_back(failure_of(file.path, note));
    result.comment += picture.comment;
    Sitter& sitter = sitters.back();
    if (sitters.size() == 1) {
      result.resolution = picture.resolution;
      continue;
    }
    const cv::Rect head = sitter.under(kHeadSheet.area);
    sitter = sitter.in_view(
        {head, scaled(head.size(), std::min(1.0, kKeptEyeDistance / eye_distance(sitter.eyes)))});
    sitter.picture = sitter.picture.clone();
  }
  const Morph mean = morph(sitters);
  result.pixels = mean.picture;
  origin = mean.origin;
  return result;
}

// --start and --morph make one picture, which is then revised like any other.
BatchSummary make_one(const FileRequest& request, const fs::path& output,
                      const Progress& progress) {
  const FoundPictures found = find_pictures(request.inputs, request.batch.output);
  if (!found.left_out.empty()) throw Error(Fault::kFile, found.left_out.front().reason);
  std::vector<fs::path> sources = {request.model};
  for (const FoundPicture& picture : found.pictures) sources.push_back(picture.path);
  OutputGuard(sources, request.batch.force).claim(output);

  BatchSummary summary{1, {}, found.passed_over};
  const Revision revision = request.options.to_apply();
  Origin origin = request.options.origin;
  Picture picture;
  if (origin.start) {
    picture.pixels = average_drawing(revision.age_after(), revision.sex,
                                     Synthesiser(read_model(request.model), Direction::kToSketch));
    origin = {.kind = Kind::kDrawing};
  } else {
    picture = morphed(found.pictures, origin, summary.notes, progress);
  }
  std::string note;
  write_revised(sitter_in(picture, origin, note), revision,
                {label_of(picture, true), picture.resolution}, output,
                {.replace = request.batch.force});
  return summary;
}

}  // namespace

BatchSummary revise_files(const FileRequest& request, const Progress& progress) {
  const BatchOptions& batch = request.batch;
  const Origin& origin = request.options.origin;
  std::error_code missing;
  const fs::path one =
      has_picture_extension(batch.output) && !fs::is_directory(batch.output, missing)
          ? batch.output
          : batch.output / ((origin.start ? "start" : "morph") + batch.extension);
  check_request(request, one);
  if (origin.start || origin.morph) return make_one(request, one, progress);

  const Plan plan = plan_batch(request.inputs, batch);
  const Revision& revision = request.options.revision;
  std::vector<fs::path> inputs;
  for (const Job& job : plan.jobs) inputs.push_back(job.input);
  std::vector<std::string> notes(inputs.size());
  std::vector<std::string> failures(inputs.size());
  const auto work = [&](int i, const Progress& /*part*/) {
    const Picture picture = load_picture(inputs[i]);
    write_revised(sitter_in(picture, origin, notes[i]), revision,
                  {label_of(picture, !revision.changes_nothing()), picture.resolution},
                  plan.jobs[i].output, plan.rules);
  };
  for_each_picture(inputs,
                   {.stage = _("Revising"),
                    .work = work,
                    .failed = [&](int i, const Error& error) { failures[i] = error.what(); }},
                   progress);

  BatchSummary summary{0, plan.refused, plan.passed_over};
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (failures[i].empty()) {
      ++summary.done;
    } else {
      summary.failed.push_back({inputs[i], failures[i]});
    }
    if (!notes[i].empty()) summary.notes.push_back(failure_of(inputs[i], notes[i]));
  }
  return summary;
}

}  // namespace facesketch::revise
