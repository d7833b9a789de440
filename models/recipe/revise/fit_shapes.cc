// SPDX-License-Identifier: GPL-3.0-or-later
// The statistics of the landmarks: depth, each cohort's shape, and the spread along each scale.
#include <algorithm>
#include <opencv2/core.hpp>

#include "core/image/picture_file.h"
#include "core/revise/scales.h"
#include "core/revise/spline.h"
#include "models/recipe/revise/member.h"

namespace facesketch::revise {
namespace {

const Sheet kProbeSheet{{-2, -1.6F, 4, 4.4F}, 60};

struct Portrait {
  cv::Mat3b picture;  // on that sheet
  Shape seen;
};

// Of the cohorts whose spread is that of the scales.
bool is_adult(const Member& member) {
  return member.cohort >= cohort_number(kYoungAdults, false) &&
         member.cohort <= cohort_number(kMiddleAged, true);
}

cv::Mat1f row_of(const Shape& shape) { return cv::Mat(mesh_of(shape), true).reshape(1, 1); }

Shape mean_of(const std::vector<Shape>& shapes) {
  Shape sum(mesh_sites());
  for (const Shape& shape : shapes) sum = sum + shape;
  return sum * (1.0 / static_cast<double>(shapes.size()));
}

// As a head turns, each point moves sideways by its depth: so that is the first principal component
// of what is lopsided in the shapes.
std::vector<float> depths_of(const std::vector<Shape>& seen) {
  constexpr float kNoseToEar = 1.5F;  // eye distances
  cv::Mat1f lopsided;
  for (const Shape& shape : seen) lopsided.push_back(row_of(shape - symmetrical(shape)));
  const Shape turn = cv::PCA(lopsided, {}, cv::PCA::DATA_AS_ROW, 1).eigenvectors.reshape(2, 1);
  const float unit = turn[site_index(kNoseTip, 0)].x - turn[site_index(kFaceSide, 1)].x;
  std::vector<float> depths;
  for (const Site& site : sites()) {
    const bool behind = site.part == Part::kSkull || site.part >= Part::kNeck;
    const int name = site.name < kLandmarks ? site.name : behind ? kFaceSide : site.landmark;
    depths.push_back(turn[site_index(name, site.side)].x * kNoseToEar / unit);
  }
  return depths;
}

// Each less the mean of its cohort.
cv::Mat1f within_cohorts(const cv::Mat1f& rows, const std::vector<Member>& members) {
  cv::Mat1f result = rows.clone();
  for (int i = 0; i < rows.rows; ++i) {
    cv::Mat1f fellows;
    for (int j = 0; j < rows.rows; ++j) {
      if (members[j].cohort == members[i].cohort) fellows.push_back(rows.row(j));
    }
    cv::reduce(fellows, fellows, 0, cv::REDUCE_AVG);
    result.row(i) -= fellows;
  }
  return result;
}

// Takes out what goes with parted lips and with lifted corners, by regression.
std::vector<Shape> at_rest(std::vector<Shape> shapes, const std::vector<Member>& members) {
  cv::Mat1f rows;
  cv::Mat1f expressions;
  for (const Shape& shape : shapes) {
    const Half half{shape, 1};
    rows.push_back(row_of(shape));
    expressions.push_back(cv::Mat1f({1, 2}, {half[kLowerLipTop].y - half[kUpperLipBottom].y,
                                             half[kUpperLipBottom].y - half[kMouthCorner].y}));
  }
  cv::Mat1f effects;
  cv::solve(within_cohorts(expressions, members), within_cohorts(rows, members), effects,
            cv::DECOMP_SVD);
  cv::Mat1f sorted;
  cv::sort(expressions, sorted, cv::SORT_EVERY_COLUMN);
  const cv::Mat1f rest = sorted.row(sorted.rows * 2 / 5);
  for (int i = 0; i < rows.rows; ++i) {
    shapes[i] = cv::Mat(rows.row(i) - (expressions.row(i) - rest) * effects).reshape(2, 1);
  }
  return shapes;
}

float deviation_of(const Scale& scale, const std::vector<Shape>& shapes,
                   const std::vector<Member>& members, const Population& all) {
  if (scale.measure == nullptr) return scale.assumed;
  cv::Mat1f measures;
  for (const Shape& shape : shapes) measures.push_back(measure_of(scale, shape, all));
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(within_cohorts(measures, members), mean, spread);
  const Shape usual = with_outer_sites(all.usual);
  const float middle = measure_of(scale, usual, all);
  return static_cast<float>(spread[0]) /
         (measure_of(scale, usual + pattern_of(scale, usual, all), all) - middle);
}

// The mesh sees only a part of how a face departs from the usual. As for any least-squares
// estimate, that is also the part of the true variance that it shows. It is found by bending faces
// by a known amount.
float response_of(const Scale& scale, float deviation, const std::vector<Portrait>& portraits,
                  const Population& all) {
  constexpr float kProbe = 3;              // deviations
  constexpr float kLeastResponse = 0.35F;  // below which it is lost in the mesh's noise
  if (scale.measure == nullptr) return 1;
  float made = 0;
  float found = 0;
  for (const auto& [picture, seen] : portraits) {
    const auto measure = [&](const Shape& shape) {
      return measure_of(scale, fit_pose(shape, all.usual, all.depths).frontal(shape, all.depths),
                        all);
    };
    for (const float sign : {-1.F, 1.F}) {
      const Shape moved = seen + pattern_of(scale, seen, all) * (sign * kProbe * deviation);
      const Face face = face_at(bent(picture, kProbeSheet, seen, moved, kProbeSheet),
                                transformed(kProbeSheet.from_frame(), kFrameEyes));
      made += sign * measure(moved);
      found += sign * measure(mesh_shape(face));
    }
  }
  return std::clamp(found / made, kLeastResponse, 1.F);
}

// Each face is told in scales by ridge regression, and this is the root of their correlation.
cv::Mat1f variation_of(const std::vector<Shape>& shapes, const std::vector<Member>& members,
                       const Population& all) {
  constexpr double kRidge = 0.0003;
  cv::Mat1f patterns;
  for (int i = 0; i < kScales; ++i) {
    const Shape pattern = pattern_of(scales()[i], with_outer_sites(all.usual), all);
    patterns.push_back(row_of(pattern * (scales()[i].measure == nullptr ? 0 : all.deviations[i])));
  }
  cv::Mat1f rows;
  for (const Shape& shape : shapes) rows.push_back(row_of(shape));
  const cv::Mat1f told =
      within_cohorts(rows, members) * patterns.t() *
      (patterns * patterns.t() + kRidge * cv::Mat1f::eye(kScales, kScales)).inv();
  cv::Mat1f covariance = told.t() * told / told.rows;
  for (int i = 0; i < kScales; ++i) {
    if (scales()[i].measure == nullptr) covariance(i, i) = 1;
  }
  cv::Mat1f spreads;
  cv::sqrt(covariance.diag(), spreads);
  const cv::SVD parts(covariance / (spreads * spreads.t()));
  cv::Mat1f roots;
  cv::sqrt(parts.w, roots);
  return parts.u * cv::Mat::diag(roots);
}

}  // namespace

Population fit_shapes(const std::vector<Member>& members) {
  std::vector<Shape> seen;
  seen.reserve(members.size());
  for (const Member& member : members) seen.push_back(mesh_shape(member.face));
  Population all{symmetrical(mean_of(seen)), depths_of(seen)};
  std::vector<Shape> frontal;
  frontal.reserve(seen.size());
  for (const Shape& shape : seen) {
    frontal.push_back(
        symmetrical(fit_pose(shape, all.usual, all.depths).frontal(shape, all.depths)));
  }
  const std::vector<Shape> resting = at_rest(frontal, members);
  all.usual = mean_of(resting);

  std::array<std::vector<Shape>, kCohorts> by_cohort;
  std::vector<Member> adults;
  std::vector<Shape> adults_as_seen;
  std::vector<Shape> adults_resting;
  for (size_t i = 0; i < members.size(); ++i) {
    by_cohort[members[i].cohort].push_back(resting[i]);
    if (!is_adult(members[i])) continue;
    adults.push_back(members[i]);
    adults_as_seen.push_back(frontal[i]);
    adults_resting.push_back(resting[i]);
  }
  for (int i = 0; i < kCohorts; ++i) all.cohorts[i].shape = mean_of(by_cohort[i]);
  for (const Scale& scale : scales()) {
    all.deviations.push_back(
        deviation_of(scale, scale.is_expression() ? adults_as_seen : adults_resting, adults, all));
  }
  all.variation = variation_of(adults_resting, adults, all);

  constexpr size_t kEveryNth = 14;
  std::vector<Portrait> portraits;
  for (size_t i = 0; i < adults.size(); i += kEveryNth) {
    const Face& face = adults[i].face;
    portraits.push_back(
        {warp(read_picture(adults[i].photo),
              chained(kProbeSheet.from_frame(), transform_between(face.eyes, kFrameEyes)),
              kProbeSheet.size()),
         with_outer_sites(mesh_shape(face))});
  }
  for (int i = 0; i < kScales; ++i) {
    all.deviations[i] /= std::sqrt(response_of(scales()[i], all.deviations[i], portraits, all));
  }
  return all;
}

}  // namespace facesketch::revise
