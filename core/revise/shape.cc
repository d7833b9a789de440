// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/shape.h"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>

#include "core/face/parts.h"
#include "core/image/filters.h"

namespace facesketch::revise {
namespace {

struct MeshRow {
  Part part;
  std::vector<std::array<int, 2>> pairs;  // left and right; the same on the midline
};

struct OuterRow {
  int name;
  Part part;
  int hangs_from;
  cv::Point2f offset;
  bool on_midline = false;
};

std::vector<Site> all_sites() {
  // clang-format off
  const std::vector<MeshRow> mesh = {
      {Part::kEyeCorner, {{33, 263}, {133, 362}}},
      {Part::kUpperLid, {{161, 388}, {160, 387}, {159, 386}, {158, 385}, {157, 384}}},
      {Part::kLowerLid, {{163, 390}, {144, 373}, {145, 374}, {153, 380}, {154, 381}}},
      {Part::kBrowTop, {{70, 300}, {63, 293}, {105, 334}, {66, 296}, {107, 336}}},
      {Part::kBrowBottom, {{46, 276}, {53, 283}, {52, 282}, {65, 295}, {55, 285}}},
      {Part::kNose, {{168, 168}, {197, 197}, {1, 1}, {2, 2}, {188, 412}, {198, 420}, {129, 358},
                     {98, 327}}},
      {Part::kUpperLip, {{0, 0}, {37, 267}, {40, 270}, {13, 13}, {82, 312}, {80, 310}}},
      {Part::kLowerLip, {{17, 17}, {84, 314}, {91, 321}, {14, 14}, {87, 317}, {88, 318}}},
      {Part::kLipCorner, {{61, 291}}},
      {Part::kCheek, {{9, 9}, {199, 199}, {111, 340}, {101, 330}, {50, 280}, {207, 427}, {216, 436},
                      {210, 430}}},
      {Part::kOval, {{21, 251}, {127, 356}, {234, 454}, {93, 323}, {132, 361}, {58, 288},
                     {172, 397}, {136, 365}, {150, 379}, {176, 400}, {152, 152}}}};
  // clang-format on
  const std::vector<OuterRow> outer = {
      {kEarTop, Part::kEar, kEarTopRoot, {0.2F, -0.12F}},
      {kEarRim, Part::kEar, kFaceSide, {0.24F, 0.05F}},
      {kEarLobe, Part::kEar, kBelowEar, {0.14F, 0}},
      {kHairlineMiddle, Part::kHairline, kGlabella, {0, -0.78F}, true},
      {kHairlineCorner, Part::kHairline, kGlabella, {0.42F, -0.76F}},
      {kHairlineSide, Part::kHairline, kGlabella, {0.78F, -0.62F}},
      {kCrown, Part::kSkull, kGlabella, {0, -1.5F}, true},
      {kCrownSide, Part::kSkull, kGlabella, {0.7F, -1.35F}},
      {kSkullCorner, Part::kSkull, kTemple, {0.15F, -0.75F}},
      {kSkullSide, Part::kSkull, kTemple, {0.35F, -0.15F}},
      {kNeckSide, Part::kNeck, kJawSide, {0, 0.55F}},
      {kNeckBase, Part::kNeck, kJawSide, {0.1F, 1.05F}},
      {kBreastbone, Part::kShoulders, kChin, {0, 1.1F}, true},
      {kShoulder, Part::kShoulders, kChin, {2.2F, 1.1F}}};
  std::vector<Site> all;
  for (const MeshRow& row : mesh) {
    for (const auto& [left, right] : row.pairs) {
      all.push_back({left, row.part, left == right ? 0 : -1, left});
      if (left != right) all.push_back({left, row.part, 1, right});
    }
  }
  for (const OuterRow& row : outer) {
    all.push_back({row.name, row.part, row.on_midline ? 0 : -1, row.hangs_from, row.offset});
    if (!row.on_midline) all.push_back({row.name, row.part, 1, row.hangs_from, row.offset});
  }
  return all;
}

std::vector<cv::Point2f> points_of(const Half& half, std::initializer_list<int> names) {
  std::vector<cv::Point2f> points;
  for (const int name : names) points.push_back(half.shape[site_index(name, half.side)]);
  return points;
}

// Along the left side, and back along the right.
std::vector<cv::Point2f> both_sides(const Shape& shape, std::initializer_list<int> names) {
  std::vector<cv::Point2f> points = points_of({shape, -1}, names);
  const std::vector<cv::Point2f> right = points_of({shape, 1}, names);
  points.insert(points.end(), right.rbegin() + 1, right.rend());
  return points;
}

}  // namespace

const std::vector<Site>& sites() {
  static const std::vector<Site> all = all_sites();
  return all;
}

int mesh_sites() { return site_index(kEarTop, -1); }

int site_index(int name, int side) {
  static const auto indices = [] {
    std::vector<std::array<int, 2>> table(kSiteNames);
    for (int i = 0; const Site& site : sites()) {
      if (site.side <= 0) table[site.name][0] = i;
      if (site.side >= 0) table[site.name][1] = i;
      ++i;
    }
    return table;
  }();
  return indices[name][side > 0 ? 1 : 0];
}

Shape operator+(Shape a, const Shape& b) {
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) a[i] += b[i];
  return a;
}

Shape operator-(Shape a, const Shape& b) { return std::move(a) + b * -1; }

Shape operator*(Shape a, double factor) {
  for (cv::Point2f& point : a) point *= factor;
  return a;
}

cv::Point2f Half::eye() const {
  const Half& half = *this;
  return {(half[kOuterCanthus].x + half[kInnerCanthus].x) / 2,
          (half[kUpperLidMiddle].y + half[kLowerLidMiddle].y) / 2};
}

Eyes eyes_of(const Shape& shape) {
  const Half left{shape, -1};
  return {left.turned(left.eye()), Half{shape, 1}.eye()};
}

std::vector<cv::Point2f> line_through(const Half& half, const std::vector<Place>& places) {
  constexpr int kSteps = 6;
  const int count = static_cast<int>(places.size());
  const auto at = [&](int i) {
    const Place& place = places[std::clamp(i, 0, count - 1)];
    return half.turned(half[place.site] + cv::Point2f(place.out, place.down));
  };
  std::vector<cv::Point2f> line;
  for (int step = 0; step <= kSteps * (count - 1); ++step) {
    const cv::Vec4f weights = catmull_rom(static_cast<float>(step % kSteps) / kSteps);
    cv::Point2f& point = line.emplace_back();
    for (int i = 0; i < 4; ++i) point += at(step / kSteps + i - 1) * weights[i];
  }
  return line;
}

std::vector<cv::Point2f> outline_through(const Shape& shape, const std::vector<Place>& places) {
  return enclosed(line_through({shape, -1}, places), line_through({shape, 1}, places));
}

std::vector<cv::Point2f> lips_of(const Shape& shape) {
  return both_sides(shape, {kUpperLipTop, 37, 40, kMouthCorner, 91, 84, kLowerLipBottom});
}

std::vector<cv::Point2f> eye_of(const Half& half) {
  return points_of(half, {33, 161, 160, 159, 158, 157, 133, 154, 153, 145, 144, 163});
}

std::vector<cv::Point2f> brow_of(const Half& half) {
  return points_of(half, {70, 63, 105, 66, 107, 55, 65, 52, 53, 46});
}

std::vector<cv::Point2f> jaw_of(const Shape& shape) {
  return both_sides(shape, {kTemple, kEarTopRoot, kFaceSide, kEarLobeRoot, kBelowEar, kJawAngle,
                            kJawSide, kJowl, kChinSide, kChinCorner, kChin});
}

std::vector<cv::Point2f> face_of(const Shape& shape) {
  std::vector<cv::Point2f> outline = jaw_of(shape);
  const auto hairline = both_sides(shape, {kHairlineSide, kHairlineCorner, kHairlineMiddle});
  outline.insert(outline.end(), hairline.rbegin(), hairline.rend());
  return outline;
}

Shape mesh_shape(const Face& face) {
  const cv::Matx23d frame_from_picture = transform_between(face.eyes, kFrameEyes);
  Shape shape(mesh_sites());
  for (size_t i = 0; i < shape.size(); ++i) {
    shape[i] = transformed(frame_from_picture, face.landmarks[sites()[i].landmark]);
  }
  return shape;
}

Shape with_outer_sites(Shape mesh) {
  while (mesh.size() < sites().size()) {
    const Site& site = sites()[mesh.size()];
    const Half half{mesh, site.side};
    mesh.push_back(half.turned(half[site.landmark] + site.offset));
  }
  return mesh;
}

Shape symmetrical(const Shape& shape) {
  Shape result(shape.size());
  for (size_t i = 0; i < shape.size(); ++i) {
    const cv::Point2f other = shape[site_index(sites()[i].name, -sites()[i].side)];
    result[i] = (shape[i] + cv::Point2f(-other.x, other.y)) / 2;
  }
  return result;
}

Shape Pose::seen(Shape frontal, const std::vector<float>& depths) const {
  for (size_t i = 0; i < frontal.size(); ++i) frontal[i] = seen(frontal[i], depths[i]);
  return frontal;
}

Shape Pose::frontal(Shape seen, const std::vector<float>& depths) const {
  const cv::Matx22f back = linear.inv();
  for (size_t i = 0; i < seen.size(); ++i)
    seen[i] = back * (seen[i] - shift - per_depth * depths[i]);
  return seen;
}

Pose fit_pose(const Shape& seen, const Shape& usual, const std::vector<float>& depths) {
  constexpr int kRounds = 3;
  constexpr float kLeastForeshortening = 0.6F;
  Pose pose;
  cv::Point2f shortened(1, 1);  // the cosines of yaw and pitch
  for (int round = 0; round < kRounds; ++round) {
    cv::Matx66d normal;
    cv::Vec6d sum;
    for (int i = 0; i < mesh_sites(); ++i) {
      const double x = usual[i].x * shortened.x;
      const double y = usual[i].y * shortened.y;
      const cv::Vec6d across(x, -y, 1, 0, depths[i], 0);
      const cv::Vec6d down(y, x, 0, 1, 0, depths[i]);
      normal += across * across.t() + down * down.t();
      sum += across * seen[i].x + down * seen[i].y;
    }
    const cv::Vec6f fit = normal.solve(sum, cv::DECOMP_CHOLESKY);
    pose = {
        cv::Matx22f(fit[0], -fit[1], fit[1], fit[0]) * cv::Matx22f(shortened.x, 0, 0, shortened.y),
        {fit[2], fit[3]},
        {fit[4], fit[5]}};
    const auto cosine = [&](float along) {
      const float squared = 1 - along * along / (fit[0] * fit[0] + fit[1] * fit[1]);
      return std::sqrt(std::max(squared, kLeastForeshortening * kLeastForeshortening));
    };
    shortened = {cosine(fit[4]), cosine(fit[5])};
  }
  return pose;
}

}  // namespace facesketch::revise
