// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/morph.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/revise/bend.h"
#include "core/revise/flow.h"
#include "core/revise/spline.h"

namespace facesketch::revise {
namespace {

const SheetRange kMorphSheet{{-2.75F, -3, 5.5F, 6}, 64, 320};

// One sitter in the mean shape.
struct Contribution {
  cv::Mat3b picture;
  cv::Mat1f weight;  // it fades out towards the edge of its picture
  cv::Mat1f matte;
};

cv::Mat3f in_each_channel(const cv::Mat1f& values) {
  cv::Mat3f result;
  cv::cvtColor(values, result, cv::COLOR_GRAY2RGB);
  return result;
}

// With the first one's eyes, pose and shoulders.
Shape mean_shape(const std::vector<Sitter>& sitters) {
  const Sitter& first = sitters[0];
  Shape mean(sites().size());
  for (const Sitter& sitter : sitters)
    mean = mean + sitter.frontal * (1.0 / static_cast<double>(sitters.size()));
  mean = first.pose.seen(mean, population().depths);
  cv::transform(mean, mean, transform_between(eyes_of(mean), eyes_of(first.seen)));
  for (size_t i = 0; i < mean.size(); ++i) {
    if (sites()[i].part == Part::kShoulders) mean[i] = first.seen[i];
  }
  return mean;
}

Contribution contribution_of(const Sitter& sitter, const Shape& mean, const Sheet& sheet) {
  constexpr float kFade = 0.07F;
  constexpr float kLeastWeight = 0.01F;
  cv::Mat1b shown =
      coverage(sitter.picture.size(), sitter.sheet_from_picture(kHeadSheet), kHeadSheet.size());
  cv::erode(shown, shown, disc_of(2 * kFade * kHeadSheet.scale));
  const auto moved = [&](const cv::Mat& values, const Sheet& on) {
    return bent(values, on, sitter.seen, mean, sheet);
  };
  return {moved(sitter.on(sheet), sheet),
          cv::max(moved(kHeadSheet.blur(shares_of(shown), kFade), kHeadSheet), kLeastWeight),
          moved(sitter.matte, kHeadSheet)};
}

cv::Mat3f weighted_average(const std::vector<Contribution>& all) {
  cv::Mat3f sum = cv::Mat3f::zeros(all[0].picture.size());
  cv::Mat1f weights = cv::Mat1f::zeros(sum.size());
  for (const Contribution& one : all) {
    sum += cv::Mat3f(one.picture).mul(in_each_channel(one.weight));
    weights += one.weight;
  }
  return sum / in_each_channel(weights);
}

// The sites leave outlines and ears a little apart, and they would be seen double.
void bring_together(std::vector<Contribution>& all, const Shape& shape, const Sheet& sheet) {
  constexpr float kFurthestOnFace = 0.025F;
  constexpr float kFurthest = 0.2F;
  constexpr float kFlowScale = 48;
  constexpr float kSmoothness = 0.08F;
  const Sheet small{sheet.area, kFlowScale};
  const auto small_grey_of = [&](const Contribution& one) -> cv::Mat1b {
    return resized(grey_of(one.picture), small.size());
  };
  const cv::Mat1f reach =
      (kFurthest + (kFurthestOnFace - kFurthest) * small.mask(jaw_of(shape), 0.05F, 0.2F)) *
      small.scale;
  const cv::Mat1b first = small_grey_of(all[0]);
  std::vector<cv::Mat2f> flows = {cv::Mat2f::zeros(small.size())};
  cv::Mat2f mean = flows[0].clone();
  for (size_t i = 1; i < all.size(); ++i) {
    cv::Mat2f flow = flow_between(first, small_grey_of(all[i]));
    for (int pixel = 0; pixel < static_cast<int>(flow.total()); ++pixel) {
      flow(pixel) *= std::min(1.0, reach(pixel) / (cv::norm(flow(pixel)) + 1e-6));
    }
    flows.emplace_back(small.blur(flow, kSmoothness));
    mean += flows[i] / static_cast<double>(all.size());
  }
  for (size_t i = 0; i < all.size(); ++i) {
    const cv::Mat2f flow = resized(flows[i] - mean, sheet.size()) * (sheet.scale / small.scale);
    all[i] = {drawn_along(all[i].picture, flow), all[i].weight, drawn_along(all[i].matte, flow)};
  }
}

// Strokes that do not coincide cancel too, so the mean gets the contrast of its sources back.
cv::Mat3b sharpened_average(const std::vector<Contribution>& all, const Sheet& sheet,
                            const cv::Mat1b& face) {
  constexpr float kFineDetail = 0.03F;
  constexpr double kMostSharpening = 1.6;
  const auto detail_of = [&](const cv::Mat3f& picture) -> cv::Mat3f {
    return picture - sheet.blur(picture, kFineDetail);
  };
  double usual = 0;
  for (const Contribution& one : all)
    usual += cv::norm(detail_of(one.picture), cv::NORM_L2, face) / static_cast<double>(all.size());
  const cv::Mat3f average = weighted_average(all);
  const cv::Mat3f fine = detail_of(average);
  return cv::Mat(average + fine * (std::clamp(usual / (cv::norm(fine, cv::NORM_L2, face) + 1), 1.0,
                                              kMostSharpening) -
                                   1));
}

}  // namespace

Morph morph(const std::vector<Sitter>& sitters) {
  constexpr float kBelowChin = 0.3F;
  constexpr float kBlend = 0.1F;
  const Sitter& first = sitters.at(0);
  const Shape mean = mean_shape(sitters);
  const Sheet sheet = first.sheet(kMorphSheet);
  std::vector<Contribution> all;
  all.reserve(sitters.size());
  for (const Sitter& sitter : sitters) all.push_back(contribution_of(sitter, mean, sheet));
  bring_together(all, mean, sheet);
  const cv::Mat3b average = sharpened_average(all, sheet, sheet.mask(face_of(mean)) > 0.5);

  cv::Mat3b result =
      Bend(first, mean)(first.picture, backdrop_of(first, first.picture), first.matte);
  cv::Mat1f anyone = bent(first.matte, kHeadSheet, first.seen, mean, sheet);
  for (const Contribution& one : all) anyone = cv::max(anyone, cv::Mat(one.matte.mul(one.weight)));
  const float side = sheet.area.br().x - 3 * kBlend;
  const float top = sheet.area.y + 3 * kBlend;
  const float foot = mean[site_index(kChin, 0)].y + kBelowChin;
  const cv::Mat1f head = sheet.mask(
      {{-side, top}, {side, top}, {side, foot - 1}, {0, foot + kBelowChin}, {-side, foot - 1}},
      kBlend);
  const cv::Rect region = first.under(sheet.area);
  const cv::Matx23d to_region = chained(shifting(-region.tl()), first.picture_from_sheet(sheet));
  const cv::Mat1f share =
      warp(cv::Mat1f(cv::min(anyone * 2, 1)).mul(head), to_region, region.size());
  cv::blendLinear(warp(average, to_region, region.size()), result(region), share,
                  cv::Mat1f(1 - share), result(region));
  return {result,
          {.kind = std::ranges::all_of(sitters, &Sitter::drawn) ? Kind::kDrawing : Kind::kPhoto,
           .eyes = first.eyes}};
}

}  // namespace facesketch::revise
