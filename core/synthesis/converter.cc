// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/converter.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <optional>
#include <utility>

#include "core/base/error.h"
#include "core/base/option_table.h"
#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/face/faces.h"
#include "core/model/presets.h"
#include "core/synthesis/filters.h"

namespace facesketch {
namespace {

// A stage's result, kept for as long as what it was made from stays the same.
template <typename Key, typename Value>
class Stage {
 public:
  template <typename Make>
  const Value& get(const Key& key, const Make& make) {
    if (key_ != key) {
      value_ = make();
      key_ = key;
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_;
};

}  // namespace

struct Converter::Stages {
  using Faces = std::pair<bool, std::vector<Eyes>>;  // whether aligned, and those to draw
  using Scene = std::pair<Faces, bool>;              // and whether the background is drawn

  std::shared_ptr<const Synthesiser> synthesiser;
  cv::Mat3b picture;
  cv::Mat1b selection;
  Stage<bool, std::vector<Eyes>> found;
  Stage<Faces, Subject> subject;
  Stage<Scene, Subject> drawn;
  Stage<std::pair<Scene, Tuning>, Estimate> estimate;
  Stage<Scene, Linework> linework;
};

Converter::Converter(std::shared_ptr<const Synthesiser> synthesiser, cv::Mat3b picture,
                     cv::Mat1b selection)
    : stages_(std::make_unique<Stages>()) {
  stages_->synthesiser = std::move(synthesiser);
  stages_->picture = std::move(picture);
  stages_->selection = std::move(selection);
}

Converter::~Converter() = default;

const std::vector<Eyes>& Converter::found_faces() {
  return stages_->found.get(true, [&] {
    std::vector<Eyes> faces;
    for (const Face& face : find_faces(stages_->picture)) faces.push_back(face.eyes);
    return faces;
  });
}

std::vector<Eyes> Converter::chosen_faces(const ConvertOptions& options) {
  const cv::Size size = stages_->picture.size();
  check_could_show_a_face(stages_->picture);
  if (options.eyes) {
    check_placed_eyes(*options.eyes, size);
    return {*options.eyes};
  }
  if (options.aligned) return aligned_layout(size, stages_->synthesiser->model().frame).faces;

  std::vector<Eyes> faces = found_faces();
  const int count = static_cast<int>(faces.size());
  if (count == 0) {
    throw Error(Fault::kNoFace,
                _("No face was found. If there is one with both eyes in view, place "
                  "the eyes by hand (--eyes X1,Y1,X2,Y2)."));
  }
  if (options.face > count) {
    throw Error(Fault::kUnsuited,
                format(_("There is no face number %d: the faces found are numbered 1 to %d."),
                       options.face, count));
  }
  if (options.face > 0) return {faces[options.face - 1]};
  if (stages_->selection.empty()) return faces;
  std::erase_if(faces, [&](const Eyes& eyes) {
    cv::Mat1b face =
        cv::Mat1b::zeros(scaled(size, std::min(1.0, 512.0 / std::max(size.width, size.height))));
    fill_on_face(face, transformed(resizing(size, face.size()), eyes), {0, 0.35F}, {0.7F, 0.9F});
    return cv::countNonZero(face & resized(stages_->selection, face.size())) == 0;
  });
  if (faces.empty()) {
    throw Error(Fault::kNoFace, _("No face was found inside the selection. Select a face, select "
                                  "nothing, or place the eyes by hand."));
  }
  return faces;
}

Layers Converter::render(const ConvertOptions& options, const View& view,
                         const Progress& progress) {
  validate(options);
  Stages& stages = *stages_;
  const Synthesiser& synthesiser = *stages.synthesiser;
  const Model& model = synthesiser.model();
  const Direction direction = synthesiser.direction();
  const Tuning tuning = retuned(model.parameters, options.tuning);
  const bool best = model.method == Method::kBest;
  const bool aligned = options.aligned && !options.eyes;

  progress.report(0, _("Looking for faces"));
  const cv::Size size = stages.picture.size();
  const Stages::Faces faces(aligned, chosen_faces(options));
  Layout layout =
      aligned ? aligned_layout(size, model.frame) : layout_around(size, faces.second, model.frame);
  if (!aligned && !options.eyes) {
    layout.others = found_faces();
    std::erase_if(layout.others,
                  [&](const Eyes& eyes) { return std::ranges::count(layout.faces, eyes) > 0; });
  }

  progress.report(0.2, _("Finding the outline"));
  const Subject& subject = stages.subject.get(
      faces, [&] { return subject_of(stages.picture, layout, model.method, direction); });
  const Stages::Scene scene(
      faces, best && direction == Direction::kToSketch && options.background == Background::kDrawn);
  const Subject& drawn =
      stages.drawn.get(scene, [&] { return scene.second ? with_background(subject) : subject; });
  const Estimate& estimated = stages.estimate.get({scene, tuning}, [&] {
    return estimate(synthesiser, subject, drawn, layout, tuning, progress.part(0.35, 0.55));
  });

  progress.report(0.55, _("Tracing lines"));
  const Linework& lines =
      stages.linework.get(scene, [&] { return best ? linework_of(drawn, layout) : Linework(); });
  return render_layers(estimated, lines, model.strokes, layout, options, view,
                       progress.part(0.7, 1));
}

Layers Converter::render(const ConvertOptions& options, const Progress& progress) {
  const cv::Size size = stages_->picture.size();
  return render(options, {cv::Rect({}, size), size}, progress);
}

}  // namespace facesketch
