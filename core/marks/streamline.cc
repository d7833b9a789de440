// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/streamline.h"

#include "core/base/opencv.h"
#include "core/base/vectorised.h"
#include "core/image/warp.h"
#include "core/marks/orientation.h"

namespace facesketch {

void for_seeds(const cv::Rect& box, cv::Size2f cell, float angle, int purpose,
               const std::function<void(cv::Point2f seed, cv::RNG& random)>& visit) {
  constexpr float kJitter = 0.3F;  // cells
  constexpr double kGolden = 0.618;
  if (box.empty()) return;
  const cv::Point2f along = at_angle(angle) * cell.width;
  const cv::Point2f across = turned_right(at_angle(angle)) * cell.height;
  const cv::Matx23d sheet_from_lattice(along.x, across.x, 0, along.y, across.y, 0);
  const cv::Rect cells = pixels_in(transformed(inverted(sheet_from_lattice), cv::Rect2d(box)));
  for (int row = cells.y - 1; row <= cells.br().y; ++row) {
    for (int column = cells.x - 1; column <= cells.br().x; ++column) {
      cv::RNG random = random_at({column, row}, purpose);
      // Rows are offset by the golden ratio, so no two in sight line up.
      const cv::Point2f place{static_cast<float>(column + std::fmod(row * kGolden, 1)) +
                                  random.uniform(-kJitter, kJitter),
                              static_cast<float>(row) + random.uniform(-kJitter, kJitter)};
      const cv::Point2f seed = transformed(sheet_from_lattice, place);
      if (cv::Rect2f(box).contains(seed)) visit(seed, random);
    }
  }
}

cv::Rect box_where(const Study& study, const cv::Mat1f& grid, float least) {
  return pixels_in(
      transformed(resizing(study.grid, study.size), cv::Rect2d(cv::boundingRect(grid > least))));
}

cv::Mat2f combing_of(const Study& study, const Emphasis& emphasis) {
  return for_pixels<cv::Vec2f>(
      [](const cv::Vec2f& flow, const cv::Vec2f& brushed) {
        return flow * (1 - std::sqrt(brushed.dot(brushed))) + brushed;
      },
      study.flow, emphasis.direction);
}

FACESKETCH_VECTORISED Path streamline(const Study& study, const cv::Mat2f& field, cv::Point2f seed,
                                      const Course& course) {
  constexpr float kSharpest = 0.3F;  // the sine of a turn
  Path path(2 * course.steps + 1, seed);
  const cv::Point2f first = halved(study.at(field, seed));
  // Both ends grow together, since each step has to wait for the one before.
  std::array ends = {seed, seed};
  std::array headings = {-first, first};
  for (int i = 1; i <= course.steps; ++i) {
    for (const int end : {0, 1}) {
      cv::Point2f& heading = headings[end];
      if (field.total() > 1) {
        const cv::Vec2f way = study.at(field, ends[end] + heading * (course.step / 2));
        // Half the sine of twice the angle: a field that runs across the line turns it neither way.
        const float turn = ((heading.x * heading.x - heading.y * heading.y) / 2 * way[1] -
                            heading.x * heading.y * way[0]) /
                           std::sqrt(way.dot(way) + 1e-24F);
        heading +=
            turned_right(heading) * std::clamp(course.obedience * turn, -kSharpest, kSharpest);
        heading *= 1.5F - heading.dot(heading) / 2;  // back to length 1, nearly
      }
      const int steps = end == 0 ? -i : i;
      const float swing = course.skew + course.bow * static_cast<float>(steps);
      ends[end] += (heading + turned_right(heading) * swing) * course.step;
      path[course.steps + steps] = ends[end];
    }
  }
  return path;
}

Strokes locks_of(const Study& study, const Emphasis& emphasis) {
  // In points.
  constexpr float kPitch = 21;
  constexpr float kStep = 7;
  constexpr float kNarrowest = 4;
  constexpr float kWidest = 13;
  constexpr float kLeastHair = 0.1F;  // a share
  constexpr float kObedience = 0.7F;
  const cv::Mat2f combing = combing_of(study, emphasis);
  const cv::Mat1f combed = study.hair.mul(study.figure).mul(1 - study.curl);
  const float size = study.point;
  Strokes locks;
  for_seeds(box_where(study, combed, kLeastHair), cv::Size2f(kPitch, kPitch) * size, 0, 3,
            [&](cv::Point2f seed, cv::RNG& random) {
              if (study.at(combed, seed) < kLeastHair) return;
              const Path spine = streamline(study, combing, seed,
                                            {kStep * size, random.uniform(6, 14), kObedience});
              const float width = size * random.uniform(kNarrowest, kWidest);
              const float chance = random.uniform(0.F, 1.F);
              Stroke& lock = locks.emplace_back(Stroke{{}, {}, 0.5F});
              for (size_t i = 0; i < spine.size(); ++i) {
                const float t = share_along(i, spine.size());
                lock.points.push_back({spine[i], width * 4 * t * (1 - t), chance});
              }
            });
  return locks;
}

}  // namespace facesketch
