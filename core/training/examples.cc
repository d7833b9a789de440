// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/examples.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/synthesis/borders.h"
#include "core/synthesis/filters.h"
#include "core/synthesis/paper.h"
#include "core/synthesis/skin.h"

namespace facesketch {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The typical output behind the people, or a light grey if their backgrounds have little in common.
// The papers' methods have no mask, and go by the top corners.
cv::Scalar typical_background(const Lesson& lesson, const Lesson& to_sketch) {
  cv::Scalar background;
  for (int c = 0; c < lesson.examples[0].output.channels(); ++c) {
    std::vector<double> levels;
    for (size_t i = 0; i < lesson.examples.size(); ++i) {
      const Example& example = lesson.examples[i];
      cv::Mat1b behind = (to_sketch.examples[i].input.mask == 0) & example.valid;
      if (cv::countNonZero(behind) == 0) {
        const cv::Size corner = scaled(behind.size(), 0.125);
        behind(cv::Rect({}, corner)) = 255;
        behind(cv::Rect({behind.cols - corner.width, 0}, corner)) = 255;
      }
      cv::Mat1b plane;
      cv::extractChannel(example.output, plane, c);
      levels.push_back(percentile(plane, 0.5, behind));
    }
    background[c] = median(levels);
    for (double& level : levels) level = std::abs(level - background[c]);
    if (median(levels) > 20) return {212, 128, 128};
  }
  return background;
}

// Gives every photo the typical skin level and background. A drawing tells neither.
void standardise_photos(Lessons& lessons, const Frame& frame) {
  std::vector<Example>& examples = lessons.to_photo.examples;
  std::vector<double> cheeks;
  for (const Example& example : examples) {
    cv::Mat1b luma;
    cv::extractChannel(example.output, luma, 0);
    cheeks.push_back(cheek_level(luma, frame.eyes));
  }
  // However moody the photos, a face that is to be recognised should be well exposed.
  const auto typical = static_cast<float>(std::clamp(median(cheeks) / 255, 0.66, 0.94));
  parallel_for(static_cast<int>(examples.size()), [&](int i) {
    std::vector<cv::Mat1b> planes;
    cv::split(examples[i].output, planes);
    planes[0] = levelled(planes[0], cv::Mat1b(1, 1, cvRound(cheeks[i])), typical);
    const cv::Mat1b& mask = lessons.to_sketch.examples[i].input.mask;
    for (int c = 0; c < 3; ++c) {
      cv::addWeighted(planes[c].mul(mask, 1.0 / 255), 1, ~mask, lessons.to_photo.blank[c] / 255, 0,
                      planes[c]);
    }
    cv::merge(planes, examples[i].output);
  });
}

}  // namespace

Lessons lessons_from(const TrainingSet& set, Method method, const Progress& progress) {
  const bool best = method == Method::kBest;
  const Layout layout = aligned_layout(set.frame.size, set.frame);
  Lessons lessons;
  lessons.to_sketch.examples.resize(set.pairs.size());
  lessons.to_photo.examples.resize(set.pairs.size());
  parallel_for(static_cast<int>(set.pairs.size()), progress, _("Preparing the pairs"), [&](int i) {
    const FramedPair& pair = set.pairs[i];
    const auto glimpse = [&](const cv::Mat3b& picture, Direction direction) {
      return in_frame(subject_of(picture, layout, method, direction), layout, 0);
    };
    cv::Mat1b sketch = grey_of(pair.sketch);
    cv::Mat1b valid(sketch.size(), 255);
    if (best) {
      valid = (pair.inside != 0) & ~scan_borders(sketch) & ~scan_borders(grey_of(pair.photo));
      sketch = on_white_paper(sketch, layout.unit_on(sketch.size()));
    }
    cv::Mat photo;
    cv::cvtColor(pair.photo, photo, cv::COLOR_RGB2YCrCb);
    lessons.to_sketch.examples[i] = {glimpse(pair.photo, Direction::kToSketch), sketch, valid};
    lessons.to_photo.examples[i] = {glimpse(pair.sketch, Direction::kToPhoto), photo, valid};
  });
  lessons.to_sketch.blank = best ? 255 : typical_background(lessons.to_sketch, lessons.to_sketch);
  lessons.to_photo.blank = typical_background(lessons.to_photo, lessons.to_sketch);
  if (best) standardise_photos(lessons, set.frame);
  return lessons;
}

std::vector<int> spread_over(int count, int most) {
  std::vector<int> indices(std::min(count, most));
  for (int i = 0; i < std::ssize(indices); ++i) {
    indices[i] = static_cast<int>(int64_t{i} * count / std::ssize(indices));
  }
  return indices;
}

}  // namespace facesketch
