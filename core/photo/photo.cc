// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"

namespace facesketch {

namespace {

// kNeutral plus the tones of the drawing that are too fine for the estimate: at the eyes most, and
// elsewhere only a little, since much of it is the pencil's texture.
cv::Mat1b sharpening(const Scene& scene) {
  constexpr float kEverywhere = 0.25F;
  constexpr float kMoreOnEyes = 0.45F;
  constexpr double kGrain = 0.2;  // units
  const Layout& layout = scene.layout;
  const double pixels = static_cast<double>(layout.fine.width) / layout.coarse.width;
  const double lost = 0.9 * std::sqrt(std::max(0.0, pixels * pixels - 1));
  if (scene.kind != SceneKind::kDrawing || lost < 0.1) return cv::Mat1b::ones(1, 1) * kNeutral;
  cv::Mat1b eyes = cv::Mat1b::zeros(layout.coarse);
  for (const Eyes& face : layout.faces_on(layout.coarse)) {
    for (const float side : {-0.5F, 0.5F}) fill_on_face(eyes, face, {side, 0}, {0.27F, 0.12F});
  }
  const cv::Mat1f share =
      resized(kEverywhere + kMoreOnEyes * blurred(shares_of(eyes), 2), layout.fine);
  const cv::Mat1f tone = scene.tone;
  return cv::Mat1f(kNeutral + share.mul(blurred(tone, kGrain * pixels) - blurred(tone, lost)));
}

cv::Mat3b in_colour(const Block& block, const Estimate& estimate, const cv::Mat1b& luma) {
  const std::array<cv::Mat, 3> planes{luma, cv::Mat1b(block.smooth(estimate.initial[1])),
                                      cv::Mat1b(block.smooth(estimate.initial[2]))};
  cv::Mat3b colour;
  cv::merge(planes.data(), planes.size(), colour);
  cv::cvtColor(colour, colour, cv::COLOR_YCrCb2RGB);
  return colour;
}

// Limits the detail to what every channel has room for.
void fit_detail_to_colour(const cv::Mat3b& initial, cv::Mat1b detail) {
  for (int y = 0; y < detail.rows; ++y) {
    for (int x = 0; x < detail.cols; ++x) {
      const auto [least, most] = std::ranges::minmax(initial(y, x).val);
      detail(y, x) = std::clamp<int>(detail(y, x), kNeutral - least, kNeutral + 255 - most);
    }
  }
}

}  // namespace

Renderer photo_renderer(const Scene& scene, const Estimate& estimate, double detail,
                        const PhotoOptions& options) {
  const BlockRenderer render = [=, fine = sharpening(scene)](const Block& block) {
    const cv::Mat1f initial = block.smooth(estimate.initial[0]);
    const cv::Mat1f change = block.smooth(estimate.detail) + block.smooth(fine) - 2 * kNeutral;
    Layers layers = as_steps({{kInitialLayer, cv::Mat1b(initial)},
                              {kDetailLayer, cv::Mat1b(cv::Mat1f(initial + detail * change))}});
    if (options.colour) {
      layers[0].pixels = in_colour(block, estimate, layers[0].pixels);
      fit_detail_to_colour(layers[0].pixels, layers[1].pixels);
    }
    return layers;
  };
  return [render](cv::Size /*whole*/) { return render; };
}

}  // namespace facesketch
