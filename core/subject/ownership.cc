// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/ownership.h"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <queue>
#include <tuple>

#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/image/guided.h"

namespace facesketch {
namespace {

constexpr double kWorkingPixels = 120'000;

enum Owner : uint8_t { kNobody, kDrawn, kLeftOut };

// A face belongs to its person, and so does the chest below it, as far as no other head is in
// front.
cv::Mat1b seeds_of(const cv::Mat1b& people, const Layout& layout) {
  constexpr double kWidestBody = 6.5;  // eye distances from the head
  const std::vector<Eyes> heads = layout.everyone_on(people.size());
  const size_t drawn = layout.heads_on(people.size()).size();
  std::vector<size_t> top_first(heads.size());
  std::iota(top_first.begin(), top_first.end(), 0);
  std::ranges::stable_sort(top_first, {}, [&](size_t i) { return between(heads[i]).y; });

  // What is far to the side of every head is someone whose face was not found.
  cv::Mat1b seeds(people.size(), layout.cast.exclusive ? kLeftOut : kDrawn);
  for (const Eyes& eyes : heads) {
    const double reach = kWidestBody * eye_distance(eyes);
    cv::rectangle(seeds, cv::Rect2d(between(eyes).x - reach, 0, 2 * reach, seeds.rows), kNobody,
                  cv::FILLED);
  }
  for (const size_t i : top_first) {
    const auto mark = [&](Owner owner, const Eyes& eyes, cv::Point2f centre, cv::Size2f half_axes) {
      cv::Mat1b shape = cv::Mat1b::zeros(seeds.size());
      fill_on_face(shape, eyes, centre, half_axes);
      seeds.setTo(owner, shape);
    };
    // The body stands upright, however the head leans.
    const cv::Point2f half(static_cast<float>(eye_distance(heads[i]) / 2), 0);
    const cv::Point2f chin = on_face(heads[i], {0, 1.8F});
    const Eyes body{chin - half, chin + half};
    const Owner owner = i < drawn ? kDrawn : kLeftOut;
    mark(kNobody, heads[i], {0, 0}, {1.6F, 2.5F});
    mark(kNobody, body, {0, 8}, {4, 8});
    mark(owner, heads[i], {0, -0.1F}, {1.05F, 1.85F});
    mark(owner, body, {0, 1.6F}, {2.2F, 0.9F});
    mark(owner, body, {0, 3.4F}, {1.7F, 3});
  }
  return seeds & people;
}

// Each pixel goes to the seed that is nearest along a path on which changes of colour count as
// distance (Dijkstra's algorithm). Where one person hides another, there is such a change.
void spread(const cv::Mat3b& colours, const cv::Mat1b& people, cv::Mat1b& owners) {
  constexpr float kNoise = 2;  // levels
  constexpr float kStepsPerLevel = 0.6F;
  using Reached = std::tuple<float, int, int>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  cv::Mat1f distance(owners.size(), INFINITY);
  distance.setTo(0, owners);
  std::vector<cv::Point> seeds;
  cv::findNonZero(owners, seeds);
  for (const cv::Point seed : seeds) frontier.emplace(0, seed.x, seed.y);
  while (!frontier.empty()) {
    const auto [so_far, x, y] = frontier.top();
    frontier.pop();
    if (so_far > distance(y, x)) continue;
    for (int i = 0; i < 9; ++i) {
      const cv::Point step(i % 3 - 1, i / 3 - 1);
      const cv::Point next = cv::Point(x, y) + step;
      if (!next.inside({{}, owners.size()}) || people(next) == 0) continue;
      const auto change =
          static_cast<float>(cv::norm(cv::Vec3f(colours(next)) - cv::Vec3f(colours(y, x))));
      const float total = so_far + static_cast<float>(cv::norm(step)) +
                          kStepsPerLevel * std::max(0.F, change - kNoise);
      if (total >= distance(next)) continue;
      distance(next) = total;
      owners(next) = owners(y, x);
      frontier.emplace(total, next.x, next.y);
    }
  }
}

}  // namespace

cv::Mat1b cast_only(const cv::Mat1b& matte, const cv::Mat3b& sheet, const Layout& layout) {
  const cv::Size size = at_most(matte.size(), kWorkingPixels);
  const cv::Mat1b people = resized(matte, size) > 64;
  cv::Mat1b owners = seeds_of(people, layout);
  // The median keeps the edges between clothes, and drops their patterns.
  cv::Mat3b colours;
  cv::medianBlur(resized(sheet, size), colours, 5);
  spread(colours, people, owners);
  owners.setTo(layout.cast.exclusive ? kLeftOut : kDrawn, people & (owners == kNobody));

  // Loose hairs go with whoever is nearer.
  cv::Mat1f to_drawn;
  cv::Mat1f to_left_out;
  cv::distanceTransform(owners != kDrawn, to_drawn, cv::DIST_L2, 3);
  cv::distanceTransform(owners != kLeftOut, to_left_out, cv::DIST_L2, 3);
  cv::Mat1b kept;
  cv::medianBlur(to_drawn < to_left_out, kept, 5);
  // What is left of the others' clothes along the cut is thin, or cut off.
  kept = opened(kept, kUnitsBetweenEyes / 2 * layout.unit_on(size));
  if (layout.cast.exclusive) {
    cv::Mat1b loose =
        kept & people & ~parts_touching(kept & people, faces_of(layout.heads_on(size), size));
    cv::dilate(loose, loose, disc_of(3));
    kept.setTo(0, loose);
  }
  return matte.mul(guided_upsample(shares_of(kept), sheet, /*radius=*/2), 1.0 / 255);
}

}  // namespace facesketch
