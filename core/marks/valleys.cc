// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/valleys.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

constexpr float kSeedDepth = 0.014F;
constexpr float kLeastDepth = 0.007F;

struct Response {
  cv::Mat1f depth;
  cv::Mat2f along;  // as a doubled angle
};

// The Hessian's larger eigenvalue, less a part of the smaller, which is large only at a spot.
Response response_of(const Study& study) {
  const float sigma = std::max(0.75F, 1.25F * study.feature);
  const float gain = sigma * sigma + 0.64F * study.feature * study.feature;
  const cv::Mat1f light = blurred(study.light, sigma);
  // The outline is drawn on its own. Only what is thin, such as a loose hair, counts across it.
  cv::Mat1b rim;
  cv::morphologyEx(opened(study.mask > 0.6F, 2 * study.feature), rim, cv::MORPH_GRADIENT,
                   disc_of(3.5 * study.feature));
  Response response{cv::Mat1f::zeros(study.size), cv::Mat2f::zeros(study.size)};
  parallel_for(std::max(0, light.rows - 2), [&](int row) {
    const int y = row + 1;
    for (int x = 1; x + 1 < light.cols; ++x) {
      const float xx = light(y, x - 1) - 2 * light(y, x) + light(y, x + 1);
      const float yy = light(y - 1, x) - 2 * light(y, x) + light(y + 1, x);
      const float xy =
          (light(y + 1, x + 1) - light(y + 1, x - 1) - light(y - 1, x + 1) + light(y - 1, x - 1)) /
          4;
      const float spread = std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
      const float mean = (xx + yy) / 2;
      response.along(y, x) = {yy - xx, -2 * xy};
      if (rim(y, x) == 0)
        response.depth(y, x) = gain * (mean + spread - 0.4F * std::abs(mean - spread));
    }
  });
  response.along = blurred(response.along, 1.3 * sigma);
  return response;
}

class Tracer {
 public:
  explicit Tracer(const Study& study)
      : response_(response_of(study)),
        step_(std::max(1.F, 1.5F * study.feature)),
        taken_(cv::Mat1b::zeros(study.size)) {}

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

std::vector<Valley> find_valleys(const Study& study) {
  constexpr size_t kFewestPoints = 4;
  Tracer tracer(study);
  std::vector<Valley> valleys;
  for (const cv::Point seed : tracer.seeds()) {
    Valley valley = tracer.trace(seed);
    if (valley.path.size() >= kFewestPoints) valleys.push_back(std::move(valley));
  }
  return valleys;
}

}  // namespace facesketch
