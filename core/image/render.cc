// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/render.h"

#include <algorithm>
#include <mutex>

#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {

Renderer merged(const Renderer& renderer, const std::function<Layers(const Layers&)>& merge) {
  return [=](cv::Size whole) -> BlockRenderer {
    return [merge, render = renderer(whole)](const Block& block) { return merge(render(block)); };
  };
}

Layers render_view(const Renderer& renderer, cv::Size picture, double least_scale, const View& view,
                   const Progress& progress) {
  constexpr int kBlockSide = 128;
  const double scale = std::min(
      1.0, std::max(static_cast<double>(view.size.width) / view.region.width, least_scale));
  const cv::Size whole = scaled(picture, scale);
  const cv::Size size = scaled(view.region.size(), scale);
  const cv::Point origin(std::min(cvRound(view.region.x * scale), whole.width - size.width),
                         std::min(cvRound(view.region.y * scale), whole.height - size.height));

  const BlockRenderer render = renderer(whole);
  const std::vector<cv::Rect> parts = tiles_of(size, {kBlockSide, kBlockSide});
  Layers layers;
  std::once_flag made;
  parallel_for(static_cast<int>(parts.size()), progress, _("Drawing"), [&](int i) {
    const Layers block = render({whole, parts[i] + origin});
    std::call_once(made, [&] {
      Layers blank;
      for (const Layer& layer : block)
        blank.push_back({layer.kind, cv::Mat(size, layer.pixels.type())});
      layers = blank;
    });
    for (size_t n = 0; n < block.size(); ++n) block[n].pixels.copyTo(layers[n].pixels(parts[i]));
  });
  for (Layer& layer : layers) layer.pixels = resized(layer.pixels, view.size);
  return layers;
}

}  // namespace facesketch
