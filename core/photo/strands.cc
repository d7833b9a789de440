// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/strands.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/marks/study.h"

namespace facesketch {
namespace {

// Line integral convolution (Cabral and Leedom, 1993): noise and the drawing's own locks, averaged
// along the flow.
cv::Mat1f combed(const cv::Mat1f& values, const cv::Mat2f& ways, const cv::Mat1f& hair,
                 float step) {
  constexpr int kSteps = 7;
  cv::Mat1f result = cv::Mat1f::zeros(values.size());
  parallel_for(values.rows, [&](int y) {
    for (int x = 0; x < values.cols; ++x) {
      if (hair(y, x) < 0.01F) continue;
      float sum = values(y, x);
      for (const float sign : {-1.F, 1.F}) {
        cv::Point2f at(cv::Point(x, y));
        cv::Point2f heading = cv::Point2f(ways(y, x)) * sign;
        for (int i = 0; i < kSteps; ++i) {
          at += heading * step;
          sum += sample(values, at);
          const cv::Point2f next = nearest(ways, at);
          heading = next.dot(heading) < 0 ? -next : next;
        }
      }
      result(y, x) = sum / (2 * kSteps + 1);
    }
  });
  return result;
}

// A lamp above the camera lights a band over the forehead.
cv::Mat1f sheen_of(const Layout& layout) {
  cv::Mat1b band = cv::Mat1b::zeros(layout.coarse);
  for (const Eyes& eyes : layout.faces_on(layout.coarse)) {
    cv::Mat1b outer = cv::Mat1b::zeros(band.size());
    cv::Mat1b inner = outer.clone();
    fill_on_face(outer, eyes, {0, -1}, {1.3F, 0.95F});
    fill_on_face(inner, eyes, {0, -0.55F}, {1.25F, 1});
    band = band | (outer & ~inner);
  }
  return resized(blurred(shares_of(band), 7 * layout.unit_on(layout.coarse)), layout.fine);
}

}  // namespace

cv::Mat1f strands_of(const Scene& scene, const cv::Mat1f& hair) {
  const Layout& layout = scene.layout;
  const double unit = layout.unit_on(layout.fine);
  const Study study = study_of(scene);
  cv::Mat2f ways(study.lies.size());
  cv::mixChannels(study.lies, ways, std::vector{0, 0, 1, 1});
  ways = resized(blurred(ways, 1), layout.fine);
  ways.forEach([](cv::Vec2f& way, const int* /*at*/) { way = halved(way); });

  cv::Mat1f drawn;
  cv::log(cv::Mat1f(scene.grey) + 30, drawn);
  const cv::Mat1f broad = weighted_blur(drawn, hair + 1e-4, 4 * unit);
  cv::Mat1f noise(layout.fine);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, -1, 1);
  const cv::Mat1f fine =
      combed(0.6 * cv::min(cv::max(drawn - broad, -0.6), 0.6) +
                 std::min(2.2, 0.8 * unit) * blurred(noise, std::max(0.5, 0.22 * unit)),
             ways, hair, static_cast<float>(std::max(0.6, 0.6 * unit)));
  const cv::Mat1f sheen = sheen_of(layout);
  const cv::Mat1f light = fine.mul(1 + 0.8 * sheen) + 0.55 * sheen + 0.3 * broad;
  return light - light.dot(hair) / (cv::sum(hair)[0] + 1e-6);
}

}  // namespace facesketch
