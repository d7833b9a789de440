// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/photo/caption.h"
#include "core/photo/composite.h"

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

BlockRenderer as_estimated(const Scene& scene, const Estimate& estimate, double detail,
                           bool colour) {
  return [=, fine = sharpening(scene)](const Block& block) {
    const cv::Mat1f initial = block.smooth(estimate.initial[0]);
    const cv::Mat1f change = block.smooth(estimate.detail) + block.smooth(fine) - 2 * kNeutral;
    Layers layers = as_steps({{kInitialLayer, cv::Mat1b(initial)},
                              {kDetailLayer, cv::Mat1b(cv::Mat1f(initial + detail * change))}});
    if (colour) {
      layers[0].pixels = in_colour(block, estimate, layers[0].pixels);
      fit_detail_to_colour(layers[0].pixels, layers[1].pixels);
    }
    return layers;
  };
}

BlockRenderer in_layers(const cv::Mat& whole, double unit, double detail) {
  constexpr double kFormBlur = 1.2;    // units
  constexpr double kCrispness = 0.15;  // gained for each step of detail beyond 1
  const cv::Mat soft = blurred(whole, kFormBlur * unit);
  // Soft pictures do not pass for photos, so most of the network's detail comes in early.
  const double crisp = detail < 1 ? 1 - std::pow(1 - detail, 4) : 1 + kCrispness * (detail - 1);
  cv::Mat detailed;
  cv::addWeighted(whole, crisp, soft, 1 - crisp, 0, detailed);
  std::array<std::vector<cv::Mat1b>, 2> sheets;
  cv::split(soft, sheets[0]);
  cv::split(detailed, sheets[1]);
  return [sheets](const Block& block) {
    Layers sums = {{kInitialLayer, {}}, {kDetailLayer, {}}};
    for (size_t i = 0; i < sums.size(); ++i) {
      std::vector<cv::Mat1b> planes;
      for (const cv::Mat1b& sheet : sheets[i]) planes.emplace_back(block.smooth(sheet));
      cv::merge(planes, sums[i].pixels);
    }
    return as_steps(sums);
  };
}

cv::Mat caption_in(const Block& block, const cv::Mat2b& band, int channels) {
  cv::Mat pixels = cv::Mat::zeros(block.rect.size(), CV_8UC(channels + 1));
  const cv::Point corner(0, block.whole.height - band.rows);
  const cv::Rect part = block.rect & cv::Rect(corner, band.size());
  if (part.empty()) return pixels;
  cv::Mat target = pixels(part - block.rect.tl());
  cv::mixChannels(band(part - corner), target,
                  channels == 1 ? std::vector{0, 0, 1, 1} : std::vector{0, 0, 0, 1, 0, 2, 1, 3});
  return pixels;
}

Renderer with_caption(const BlockRenderer& render, const PhotoOptions& options) {
  return [render, options](cv::Size whole) -> BlockRenderer {
    if (!options.captioned()) return render;
    return [render, band = caption_band(whole, options.case_name)](const Block& block) {
      Layers layers = render(block);
      layers.push_back({kCaptionLayer, caption_in(block, band, layers[0].pixels.channels())});
      return layers;
    };
  };
}

}  // namespace

bool uses_network(const Model& model, const PhotoOptions& options) {
  return model.preset().isolates_subject &&
         (model.shareable || options.describes() || options.in_colour());
}

Photo network_photo(const Scene& scene, double detail, const PhotoOptions& options) {
  const Composite made = composite_of(scene, detail, options);
  const cv::Mat whole = options.in_colour() ? cv::Mat(made.photo) : grey_of(made.photo);
  return {with_caption(in_layers(whole, scene.layout.unit_on(whole.size()), detail), options),
          made.matte, made.parts};
}

Renderer estimated_photo_renderer(const Scene& scene, const Estimate& estimate, double detail,
                                  const PhotoOptions& options) {
  return with_caption(as_estimated(scene, estimate, detail, options.colour), options);
}

}  // namespace facesketch
