// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/local_change.h"

#include "core/base/error.h"
#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

bool has_alpha(const cv::Mat& pixels) { return pixels.channels() % 2 == 0; }

// Grey becomes RGB, with its alpha if it has any.
cv::Mat with_channels(const cv::Mat& pixels, int channels) {
  if (pixels.channels() == channels) return pixels;
  cv::Mat wide(pixels.size(), CV_8UC(channels));
  cv::mixChannels(
      pixels, wide,
      has_alpha(pixels) ? std::vector{0, 0, 0, 1, 0, 2, 1, 3} : std::vector{0, 0, 0, 1, 0, 2});
  return wide;
}

cv::Mat blend(const cv::Mat& inside, const cv::Mat1b& share, const cv::Mat& outside) {
  if (!has_alpha(inside)) return mixed(inside, share, outside);
  const int last = inside.channels() - 1;
  const cv::Mat1b alpha = mixed(channel_of(inside, last), share, channel_of(outside, last));
  // Each colour counts as far as it shows.
  cv::Mat1b seen;
  cv::divide(channel_of(inside, last).mul(share, 1.0 / 255), alpha, seen, 255);
  cv::Mat result = mixed(inside, seen, outside);
  cv::insertChannel(alpha, result, last);
  return result;
}

}  // namespace

LocalChange around_selection(const cv::Mat1b& selection) {
  constexpr double kPixels = 0.5e6;
  constexpr double kTolerance = 0.7;
  constexpr size_t kMostPoints = 4000;
  constexpr double kSigmasInTheFringe = 2.56;  // from a tenth to nine tenths
  const cv::Mat1b small = resized(selection, at_most(selection.size(), kPixels));
  const cv::Matx23d picture_from_small = resizing(small.size(), selection.size());
  double most = 0;
  cv::minMaxLoc(small, nullptr, &most);
  std::vector<std::vector<cv::Point>> borders;
  cv::findContours(small > most / 2, borders, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::ranges::stable_sort(borders, std::greater(),
                           [](const auto& border) { return cv::contourArea(border); });
  LocalChange change;
  size_t points = 0;
  double length = 1;
  for (const std::vector<cv::Point>& border : borders) {
    std::vector<cv::Point2f> ring;
    cv::approxPolyDP(std::vector<cv::Point2f>(border.begin(), border.end()), ring, kTolerance,
                     true);
    if (ring.size() < 3 || points + ring.size() > kMostPoints) continue;
    points += ring.size();
    length += cv::arcLength(ring, true);
    for (cv::Point2f& at : ring) at = cv::Point(transformed(picture_from_small, at));
    change.outline.push_back(ring);
  }
  const double fringe = cv::countNonZero((small > 0.1 * most) & (small < 0.9 * most)) / length;
  change.feather =
      static_cast<float>(std::round(fringe / kSigmasInTheFringe * scale_of(picture_from_small)));
  return change;
}

cv::Mat1b share_of(const LocalChange& change, const Layout& layout) {
  constexpr double kLeastFeather = 0.7;
  constexpr float kFurthest = 30'000;
  const cv::Matx23d from_source = layout.from_source(layout.fine);
  std::vector<std::vector<cv::Point>> rings;
  for (const std::vector<cv::Point2f>& ring : change.outline) {
    std::vector<cv::Point>& moved = rings.emplace_back();
    for (const cv::Point2f& place : ring) {
      const cv::Point2f at = transformed(from_source, place);
      moved.emplace_back(cv::Point2f(std::clamp(at.x, -kFurthest, kFurthest),
                                     std::clamp(at.y, -kFurthest, kFurthest)));
    }
  }
  cv::Mat1b share = cv::Mat1b::zeros(layout.fine);
  if (!rings.empty()) cv::fillPoly(share, rings, 255);
  return blurred(share, std::max(kLeastFeather, change.feather * scale_of(from_source)));
}

Renderer spliced(const Renderer& inside, const cv::Mat1b& share, const Renderer& outside) {
  return [=](cv::Size whole) -> BlockRenderer {
    const std::array sides = {inside(whole), outside(whole)};
    std::vector<int> channels;
    for (const BlockRenderer& side : sides) {
      const Layers corner = side({whole, {0, 0, 1, 1}});
      channels.resize(corner.size());
      for (size_t i = 0; i < corner.size(); ++i)
        channels[i] = std::max(channels[i], corner[i].pixels.channels());
    }
    return [=](const Block& block) {
      const auto render = [&](int side) {
        Layers layers = sides[side](block);
        for (size_t i = 0; i < layers.size(); ++i)
          layers[i].pixels = with_channels(layers[i].pixels, channels[i]);
        return layers;
      };
      const cv::Mat1b own = block.smooth(share);
      if (cv::countNonZero(own) == 0) return render(1);
      Layers layers = render(0);
      if (cv::countNonZero(~own) == 0) return layers;
      const Layers others = render(1);
      for (size_t i = 0; i < layers.size(); ++i)
        layers[i].pixels = blend(layers[i].pixels, own, others[i].pixels);
      return layers;
    };
  };
}

ConvertOptions confined(ConvertOptions chosen, ConvertOptions before, LocalChange within,
                        Direction direction) {
  const OptionTable earlier = local_options(before, direction);
  for (const Option& option : local_options(chosen, direction)) {
    const OptionValue& old = find_option(earlier, option.name).value();
    // No words switch a flag off.
    if (within.outline.empty() || option.value() == old || option.value() == OptionValue(false))
      continue;
    within.options += (within.options.empty() ? "" : " ") + option_text(option);
    option.set(old);
  }
  if (within.options.empty()) return chosen;
  if (!chosen.local.empty() && chosen.local.back().outline == within.outline) {
    chosen.local.back().options += " " + within.options;
    return chosen;
  }
  if (chosen.local.size() == kMostLocalChanges) {
    throw Error(Fault::kLimit, format(_("A result can have %zu selections with settings of their "
                                        "own. Choose Select > None, or make a new group."),
                                      kMostLocalChanges));
  }
  chosen.local.push_back(within);
  return chosen;
}

}  // namespace facesketch
