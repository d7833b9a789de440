// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/valleys.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/base/vectorised.h"
#include "core/marks/orientation.h"

namespace facesketch {
namespace {

constexpr float kSeedDepth = 0.014F;
constexpr float kLeastDepth = 0.007F;

struct Response {
  cv::Mat1f depth;
  cv::Mat2f along;  // as a doubled angle
};

// The Hessian's larger eigenvalue, less a part of the smaller, which is large only at a spot.
FACESKETCH_VECTORISED Response response_of(const cv::Mat1f& levels, float scale,
                                           const cv::Mat1b& allowed) {
  constexpr float kSigma = 1.25F;  // scales
  constexpr float kLeastSigma = 0.75F;
  constexpr float kBlurredAlready = 0.8F;
  constexpr float kSpots = 0.4F;
  constexpr float kSteadying = 1.3F;  // sigmas
  const float sigma = std::max(kLeastSigma, kSigma * scale);
  const float gain = sigma * sigma + kBlurredAlready * kBlurredAlready * scale * scale;
  const cv::Mat1f light = blurred(levels, sigma);
  Response response{cv::Mat1f::zeros(light.size()), cv::Mat2f::zeros(light.size())};
  for (int y = 1; y + 1 < light.rows; ++y) {
    const float* above = light[y - 1];
    const float* row = light[y];
    const float* below = light[y + 1];
    const uint8_t* open = allowed[y];
    float* depth = response.depth[y];
    auto* along = response.along.ptr<float>(y);
    FACESKETCH_INDEPENDENT
    for (int x = 1, width = light.cols; x < width - 1; ++x) {
      const float xx = row[x - 1] - 2 * row[x] + row[x + 1];
      const float yy = above[x] - 2 * row[x] + below[x];
      const float xy = (below[x + 1] - below[x - 1] - above[x + 1] + above[x - 1]) / 4;
      const float spread = std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
      const float mean = (xx + yy) / 2;
      along[2 * x] = yy - xx;
      along[2 * x + 1] = -2 * xy;
      depth[x] = (open[x] != 0 ? gain : 0) * (mean + spread - kSpots * std::abs(mean - spread));
    }
  }
  response.along = blurred(response.along, kSteadying * sigma);
  return response;
}

class Tracer {
 public:
  Tracer(const cv::Mat1f& light, float scale, const cv::Mat1b& allowed)
      : response_(response_of(light, scale, allowed)),
        step_(std::max(1.F, 1.5F * scale)),
        taken_(cv::Mat1b::zeros(light.size())) {}

  [[nodiscard]] std::vector<cv::Point> seeds() const {
    const cv::Mat1f& depth = response_.depth;
    cv::Mat1f deepest;
    cv::dilate(depth, deepest, cv::Mat());
    std::vector<cv::Point> seeds;
    cv::findNonZero((depth > kSeedDepth) & (depth >= deepest), seeds);
    std::ranges::stable_sort(seeds, std::greater(), [&](cv::Point at) { return depth(at); });
    return seeds;
  }

  // Empty where a line has been traced already.
  Valley trace(cv::Point seed) {
    if (taken_(seed) != 0) return {};
    const cv::Point2f heading = halved(response_.along(seed));
    const cv::Point2f start = centred(seed, heading);
    Valley valley{follow(start, -heading), {}};
    std::ranges::reverse(valley.path);
    valley.path.push_back(start);
    std::ranges::copy(follow(start, heading), std::back_inserter(valley.path));
    for (const cv::Point2f& at : valley.path) {
      valley.depth.push_back(sample(response_.depth, at));
      const int reach = cvRound(step_);
      taken_(cv::Rect(cv::Point(at) - cv::Point(reach, reach), cv::Size(1, 1) * (2 * reach + 1)) &
             cv::Rect({}, taken_.size())) = 1;
    }
    smooth(valley.path, 4);
    smooth(valley.depth, 4);
    return valley;
  }

 private:
  // Moves sideways towards the top of the parabola through three depths.
  [[nodiscard]] cv::Point2f centred(cv::Point2f at, cv::Point2f heading) const {
    const cv::Point2f side = turned_right(heading) * (step_ * 0.7F);
    const float left = sample(response_.depth, at - side);
    const float right = sample(response_.depth, at + side);
    const float bend = 2 * sample(response_.depth, at) - left - right;
    return at + side * std::clamp((right - left) / std::max(2 * bend, 1e-4F), -0.5F, 0.5F);
  }

  [[nodiscard]] Path follow(cv::Point2f at, cv::Point2f heading) const {
    constexpr size_t kMostSteps = 110;
    constexpr float kLeastCosine = 0.8F;
    Path path;
    while (path.size() < kMostSteps) {
      at = centred(at + heading * step_, heading);
      cv::Point2f next = halved(sample(response_.along, at));
      if (next.dot(heading) < 0) next = -next;
      if (sample(response_.depth, at) < kLeastDepth || next.dot(heading) < kLeastCosine ||
          nearest(taken_, at) != 0)
        break;
      heading = next;
      path.push_back(at);
    }
    return path;
  }

  Response response_;
  float step_;
  cv::Mat1b taken_;
};

}  // namespace

std::vector<Valley> find_valleys(const cv::Mat1f& light, float scale, const cv::Mat1b& allowed) {
  constexpr size_t kFewestPoints = 4;
  Tracer tracer(light, scale, allowed);
  std::vector<Valley> valleys;
  for (const cv::Point seed : tracer.seeds()) {
    Valley valley = tracer.trace(seed);
    if (valley.path.size() >= kFewestPoints) valleys.push_back(std::move(valley));
  }
  return valleys;
}

}  // namespace facesketch
