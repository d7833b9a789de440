// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/reviser.h"

#include "core/revise/ageing.h"
#include "core/revise/beard.h"
#include "core/revise/bend.h"
#include "core/revise/glasses.h"
#include "core/revise/reshape.h"

namespace facesketch::revise {
namespace {

// The reverse of lay_over_white. Where marks were added, the alpha is raised to hold them.
cv::Mat4b lifted_off_white(const cv::Mat3b& picture, const cv::Mat1b& alpha) {
  cv::Mat4b result(picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      const cv::Vec3b& colour = picture(y, x);
      const int cover =
          std::max<int>(alpha(y, x), 255 - std::min({colour[0], colour[1], colour[2]}));
      result(y, x)[3] = cover;
      for (int c = 0; c < 3; ++c) {
        result(y, x)[c] = 255 - ((255 - colour[c]) * 255 + cover / 2) / std::max(cover, 1);
      }
    }
  }
  return result;
}

}  // namespace

Reviser::Reviser(Sitter sitter)
    : sitter_(std::move(sitter)), backdrop_(backdrop_of(sitter_, sitter_.picture)) {}

const Reviser::Groomed& Reviser::groomed(const Revision& revision) {
  const Revision grooming{.age_from = revision.age_before(),
                          .age_to = revision.age_after(),
                          .sex = revision.sex,
                          .beard = revision.beard,
                          .beard_colour = revision.beard_colour};
  return groomed_.get(grooming, [&] {
    Groomed result{sitter_.picture, sitter_.matte};
    if (grooming.changes_nothing()) return result;
    result = {result.picture.clone(), result.matte.clone()};
    if (grooming.age_from != grooming.age_to) {
      aged_skin(sitter_, grooming).lay_over(result.picture, sitter_);
    }
    if (grey_at(grooming.age_from) != grey_at(grooming.age_to)) {
      aged_hair(sitter_, grooming).lay_over(result.picture, sitter_);
    }
    if (grooming.beard != Beard::kNone) {
      grown_beard(sitter_, grooming, result.matte).lay_over(result.picture, sitter_);
    }
    return result;
  });
}

cv::Mat3b Reviser::picture(const Revision& revision) {
  if (revision.changes_nothing()) return sitter_.picture;
  const Groomed& source = groomed(revision);
  const Shape shape = reshaped(sitter_, revision);
  cv::Mat3b result = Bend(sitter_, shape)(source.picture, backdrop_, source.matte);
  if (revision.glasses != Glasses::kNone) {
    worn_glasses(sitter_, shape, revision.glasses).lay_over(result, sitter_);
  }
  return result;
}

cv::Mat Reviser::picture_with_alpha(const Revision& revision) {
  const cv::Mat1b& alpha = sitter_.alpha;
  if (alpha.empty()) return picture(revision);
  const Bend bend(sitter_, reshaped(sitter_, revision));
  return lifted_off_white(picture(revision),
                          bend(alpha, backdrop_of(sitter_, alpha), groomed(revision).matte));
}

}  // namespace facesketch::revise
