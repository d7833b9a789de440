// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/fit_strokes.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/subject/layout.h"

namespace facesketch {
namespace {

constexpr double kToneSigma = 2;   // the blur that leaves only the local tone
constexpr double kGrainSigma = 1;  // and the one that takes out just the grain
constexpr int kStepsPerLevel =
    4;  // so that percentile(), which takes bytes, tells small depths apart

// The sketches stacked top to bottom, so that each measure is taken over all of them at once.
struct Stack {
  cv::Mat1b sketches;
  cv::Mat1b people;
  cv::Mat1b faces;
};

Stack stack_of(const ExampleSet& set, const Frame& frame) {
  constexpr int kMostSketches = 48;
  constexpr int kWellInside = 250;  // of the blurred mask
  cv::Mat1b face = cv::Mat1b::zeros(frame.size);
  fill_on_face(face, frame.eyes, /*centre=*/{0, 0.55F}, /*half_axes=*/{0.85F, 0.95F});
  Stack stack;
  for (const int i : spread_over(static_cast<int>(set.examples.size()), kMostSketches)) {
    const Example& example = set.examples[i];
    stack.sketches.push_back(example.output);
    stack.people.push_back(
        cv::Mat1b((blurred(example.input.mask, kToneSigma) > kWellInside) & example.valid));
    stack.faces.push_back(cv::Mat1b(face & example.valid));
  }
  return stack;
}

// How much darker than their surroundings the strongest fine lines on the faces are, at their own
// width and at twice that. The broader the lines, the less they fade with the second.
cv::Vec2d line_depths(const Stack& stack, double unit) {
  constexpr double kLinePercentile = 0.95;
  const cv::Mat1f sketches = stack.sketches;
  const cv::Mat1f between = blurred(sketches, unit);
  const cv::Mat1f thin = between - blurred(sketches, unit / 2);
  const cv::Mat1f broad = blurred(sketches, 2 * unit) - between;
  const cv::Mat1b lines = (kStepsPerLevel * thin >= percentile(cv::Mat1f(kStepsPerLevel * thin),
                                                               kLinePercentile, stack.faces)) &
                          stack.faces;
  return {cv::mean(thin, lines)[0], cv::mean(broad, lines)[0]};
}

// The typical departure from the local tone, for each tone. The median passes over the lines.
void fit_grain(const Stack& stack, StrokeStyle& style) {
  constexpr float kDeviationsPerMedian = 1.48F;
  constexpr int kLeastPixels = 200;
  const cv::Mat1f sketches = stack.sketches;
  const cv::Mat1b tone = blurred(stack.sketches, kToneSigma);
  const cv::Mat1b departure =
      cv::Mat1f(kStepsPerLevel * cv::abs(sketches - blurred(sketches, kGrainSigma)));
  const int steps = static_cast<int>(style.grain.size()) - 1;
  for (int step = 1; step < steps; ++step) {
    const double level = 255.0 * (steps - step) / steps;
    const cv::Mat1b at_level = (cv::abs(tone - level) < 128.0 / steps) & stack.people;
    style.grain[step] = cv::countNonZero(at_level) < kLeastPixels
                            ? style.grain[step - 1]
                            : kDeviationsPerMedian *
                                  static_cast<float>(percentile(departure, 0.5, at_level)) /
                                  kStepsPerLevel;
  }
}

// The commonest direction of the faint marks in light shading.
float hatch_angle(const Stack& stack) {
  constexpr int kDarkestShading = 170;  // in grey levels, as are the next two
  constexpr int kLightestShading = 240;
  constexpr int kDeepestMark = 12;
  constexpr double kSlant = 0.3 * CV_PI;
  const cv::Mat1f sketches = stack.sketches;
  const cv::Mat1f marks = sketches - blurred(sketches, kGrainSigma);
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Scharr(marks, across, -1, 1, 0);
  cv::Scharr(marks, down, -1, 0, 1);
  const cv::Mat1b tone = blurred(stack.sketches, kToneSigma);
  const cv::Mat1b light = (tone > kDarkestShading) & (tone < kLightestShading) & stack.people &
                          (cv::abs(marks) < kDeepestMark);
  // Faces are symmetric, so their own lines cancel in the product and leave the slant of the hand.
  const double slant = cv::mean(across.mul(down), light)[0];
  return static_cast<float>(slant < 0 ? kSlant : -kSlant);
}

}  // namespace

StrokeStyle fit_strokes(const ExampleSet& to_sketch, const Frame& frame) {
  constexpr double kLeastDepth = 0.1;  // in grey levels, as is the next
  constexpr double kUsualDepth = 50;
  constexpr double kFinestRatio = 0.6;  // of the broad depth to the thin one
  constexpr double kWeightPerRatio = 1.5;
  const Stack stack = stack_of(to_sketch, frame);
  const double unit = std::max(1.0, eye_distance(frame.eyes) / kUnitsBetweenEyes);
  const cv::Vec2d depths = line_depths(stack, unit);
  const double thin = std::max(kLeastDepth, depths[0]);
  const double broad = std::max(0.0, depths[1]);
  StrokeStyle style;
  style.line_weight =
      static_cast<float>(std::clamp(kWeightPerRatio * (broad / thin - kFinestRatio), 0.0, 1.0));
  style.line_darkness = static_cast<float>(std::min(2.0, std::sqrt((thin + broad) / kUsualDepth)));
  style.hatch_angle = hatch_angle(stack);
  fit_grain(stack, style);
  return style;
}

}  // namespace facesketch
