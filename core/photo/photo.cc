// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

namespace facesketch {

namespace {

// The eyes most, and elsewhere only a little, since much of it is the pencil's texture.
cv::Mat1f sharpening(const Block& block, const Linework& lines) {
  constexpr float kEverywhere = 0.25F;
  constexpr float kMoreOnEyes = 0.45F;
  const cv::Mat1f share = kEverywhere + block.smooth(lines.eye_mask) * (kMoreOnEyes / 255);
  return share.mul(block.smooth(lines.fine_tone) - kNeutral);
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

Renderer photo_renderer(const Estimate& estimate, const std::optional<Linework>& lines,
                        double detail, const PhotoOptions& options) {
  const BlockRenderer render = [=](const Block& block) {
    const cv::Mat1f initial = block.smooth(estimate.initial[0]);
    cv::Mat1f change = block.smooth(estimate.detail) - kNeutral;
    if (lines) change += sharpening(block, *lines);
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
