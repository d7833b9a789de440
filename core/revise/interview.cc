// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/interview.h"

#include <opencv2/imgproc.hpp>

#include "core/convert/convert.h"
#include "core/model/model_file.h"
#include "core/revise/morph.h"
#include "core/revise/reshape.h"
#include "core/revise/start.h"

namespace facesketch::revise {
namespace {

View head_in(const Sitter& sitter, cv::Size room, const cv::Rect2f& area) {
  const cv::Rect region = sitter.under(area);
  return {region, fitted_into(region.size(), room)};
}

// So that a witness attends to the features, as they do in a face that they know.
cv::Mat3b with_hair_blurred(const cv::Mat3b& picture, const Sitter& sitter, const Shape& shape) {
  constexpr float kBlur = 0.13F;
  constexpr float kSoftness = 0.06F;
  constexpr float kMargin = 0.05F;
  const Sheet sheet{kHeadSheet.area, 16};
  const cv::Mat1f face = warp(sheet.mask(face_of(shape), kSoftness, kMargin),
                              sitter.picture_from_sheet(sheet), picture.size());
  cv::Mat3b result;
  cv::blendLinear(picture, blurred(picture, kBlur * eye_distance(sitter.eyes)), face,
                  cv::Mat1f(1 - face), result);
  return result;
}

// The photo is made once and then revised as the drawing is, so it keeps up with a slider and does
// not change its skin or light between two drafts.
Sitter photographed(const Sitter& drawing, const Face& face) {
  const cv::Size room(800, 1000);
  const Sitter head = drawing.in_view(head_in(drawing, room, kWholeHead));
  ConvertOptions options;
  options.photo.colour = true;
  options.faces.eyes = {head.eyes};
  const cv::Mat3b photo =
      convert({head.picture}, Synthesiser(read_model({}), Direction::kToPhoto), options).picture();
  return find_sitter(
      photo, {}, {transformed(transform_between(drawing.eyes, head.eyes), std::vector{face})[0]},
      Kind::kPhoto);
}

}  // namespace

void Interview::set_others(std::vector<cv::Mat3b> others) {
  const std::scoped_lock lock(mutex_);
  others_ = std::move(others);
  ++others_set_;
}

Interview::Basis Interview::basis_of(const ReviseOptions& options) const {
  if (!options.origin.start) return {options.origin, 0, Sex::kUnknown, others_set_};
  return {{.start = true}, options.revision.age_after(), options.revision.sex, 0};
}

Interview::Subject Interview::find_subject(const Basis& basis) const {
  const auto& [origin, age, sex, others_set] = basis;
  if (origin.start) {
    const cv::Mat3b drawing = average_drawing(
        age, sex, Synthesiser(read_model({}), Direction::kToSketch), source_.picture.size());
    const ChosenFace chosen = choose_face(drawing, {});
    return {chosen, find_sitter(drawing, {}, chosen, Kind::kDrawing)};
  }
  const ChosenFace chosen = choose_face(source_.picture, origin, source_.selection);
  std::vector sitters = {find_sitter(source_.picture, {}, chosen, origin.kind)};
  if (!origin.morph) return {chosen, sitters[0]};
  for (const cv::Mat3b& other : others_) {
    if (!find_faces(other).empty())
      sitters.push_back(find_sitter(other, {}, choose_face(other, {}), origin.kind));
  }
  if (sitters.size() == 1) {
    throw Error(Fault::kUnsuited,
                _("There is no other visible layer with a face to average this one with."));
  }
  const Morph mean = morph(sitters);
  const ChosenFace averaged = choose_face(mean.picture, mean.origin);
  return {averaged, find_sitter(mean.picture, {}, averaged, mean.origin.kind)};
}

const Interview::Subject& Interview::subject(const Basis& basis) {
  return subject_.get(basis, [&] { return find_subject(basis); });
}

Reviser& Interview::drafter(const Basis& basis, const Showing& showing) {
  constexpr size_t kMostDrafters = 4;  // a preview and its variations, each drawn and as a photo
  const Subject& found = subject(basis);
  const bool as_photo = showing.as_photo && found.sitter.drawn;
  for (Drafter& kept : drafters_) {
    if (kept.basis == basis && kept.room == showing.room && kept.area == showing.area &&
        kept.as_photo == as_photo)
      return kept.reviser;
  }
  const Sitter& sitter =
      as_photo ? as_photo_.get(basis, [&] { return photographed(found.sitter, found.chosen.face); })
               : found.sitter;
  if (drafters_.size() == kMostDrafters) drafters_.erase(drafters_.begin());
  drafters_.push_back({basis, showing.room, showing.area, as_photo,
                       Reviser(sitter.in_view(head_in(sitter, showing.room, showing.area)))});
  return drafters_.back().reviser;
}

Draft Interview::draft(const ReviseOptions& options, const Showing& showing) {
  const std::scoped_lock lock(mutex_);
  const Basis basis = basis_of(options);
  Reviser& reviser = drafter(basis, showing);
  const Sitter& sitter = reviser.sitter();
  const Revision revision = options.to_apply();
  Draft draft{reviser.picture(revision), subject(basis).sitter.drawn, sitter.eyes};
  const Shape shape = reshaped(sitter, revision);
  if (showing.hair_blurred) draft.picture = with_hair_blurred(draft.picture, sitter, shape);
  for (int i = 0; i < kFeatures; ++i) {
    draft.handles[i] =
        on_face(sitter.eyes, shape[site_index(features()[i].handle, features()[i].side)]);
  }
  return draft;
}

cv::Mat3b Interview::picture(const ReviseOptions& options) {
  const std::scoped_lock lock(mutex_);
  return Reviser(subject(basis_of(options)).sitter).picture(options.to_apply());
}

}  // namespace facesketch::revise
