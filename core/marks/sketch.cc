// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/sketch.h"

#include <array>

#include "core/marks/painter.h"
#include "core/marks/pigment.h"
#include "core/marks/tooth.h"

namespace facesketch {
namespace {

// OpenCV fills a matrix that is made with a value several times more slowly.
cv::Mat flat(const Block& block, int type, const cv::Scalar& value) {
  return cv::Mat(block.rect.size(), type).setTo(value);
}

// In a point. With fewer, a mark needs its soft edge to keep its size.
constexpr double kPixelsForBilevel = 1.5;

// Paints one drawing at one size.
class Easel {
 public:
  Easel(Estimate estimate, std::shared_ptr<const Drawing> drawing, const SketchOptions& options,
        cv::Size whole)
      : estimate_(std::move(estimate)),
        drawing_(std::move(drawing)),
        medium_(drawing_->hand.medium),
        channels_(drawing_->channels()),
        strokes_(static_cast<float>(options.strokes)),
        transparent_(options.background == Background::kTransparent),
        bilevel_(medium_.bilevel && strokes_ >= 1 &&
                 1.0 * drawing_->point * whole.width >= kPixelsForBilevel * drawing_->sheet.width),
        tooth_(medium_.tooth_size * drawing_->point * whole.width / drawing_->sheet.width),
        hatching_(drawing_->hatching, drawing_->sheet, whole),
        contours_(drawing_->contours, drawing_->sheet, whole) {
    if (!drawing_->colours.empty()) cv::split(drawing_->colours, colours_.data());
    for (const cv::Mat1b& plane : drawing_->copied)
      copied_.emplace_back(whole.width < plane.cols ? resized(plane, whole) : cv::Mat(plane));
  }

  [[nodiscard]] Layers render(const Block& block) const {
    const cv::Mat1f heights = tooth_.under(block.rect) * medium_.tooth;
    const Layers sums = tones(block, heights);
    Layers layers = as_steps(sums);
    layers.push_back({kHatchingLayer, copied_.empty()
                                          ? marks(hatching_, block, heights)
                                          : copied_marks(block, heights, sums.back().pixels)});
    layers.push_back({kContoursLayer, marks(contours_, block, heights)});
    if (transparent_) layers.push_back({kEraserLayer, paper(block)});
    return layers;
  }

 private:
  [[nodiscard]] cv::Mat paper(const Block& block) const {
    return flat(block, CV_8UC(channels_), cv::Scalar(medium_.paper));
  }

  // The paper that the estimate alone leaves bare, without its detail and with it.
  [[nodiscard]] std::array<cv::Mat1f, 2> estimated(const Block& block) const {
    const Hand& hand = drawing_->hand;
    const cv::Mat1f initial = block.smooth(estimate_.initial[0]);
    std::array<cv::Mat1f, 2> bare = {
        initial, initial + hand.detail * (block.smooth(estimate_.detail) - kNeutral)};
    for (cv::Mat1f& levels : bare) {
      if (hand.darkness == 1) continue;
      cv::pow(cv::max(levels, 1e-3) / 255, hand.darkness, levels);
      levels *= 255;
    }
    return bare;
  }

  // The paper as it looks after each layer of tone.
  [[nodiscard]] Layers tones(const Block& block, const cv::Mat1f& heights) const {
    constexpr float kRubbedTooth = 0.4F;  // rubbing fills the grain
    const auto is_bare = [&](const cv::Mat1b& sheet) {
      return cv::countNonZero(~block.under(sheet)) == 0;
    };
    if (strokes_ >= 1 && is_bare(drawing_->soft) && is_bare(drawing_->detailed)) {
      const cv::Mat blank = paper(block);
      return {{kInitialLayer, blank}, {kDetailLayer, blank}};
    }
    std::array<cv::Mat1f, 2> bare;
    if (strokes_ > 0) bare = {block.smooth(drawing_->soft), block.smooth(drawing_->detailed)};
    if (strokes_ < 1) {
      const std::array<cv::Mat1f, 2> plain = estimated(block);
      for (int i = 0; i < 2; ++i)
        bare[i] = strokes_ > 0 ? cv::Mat1f(plain[i] + strokes_ * (bare[i] - plain[i])) : plain[i];
    }
    const float grain = kRubbedTooth * std::min(strokes_, 1.F);
    std::array<std::vector<cv::Mat1b>, 2> planes;
    for (int c = 0; c < channels_; ++c) {
      const cv::Mat1f pigment = colours_[c].empty()
                                    ? cv::Mat1f(flat(block, CV_32F, medium_.pigment[c]))
                                    : block.smooth(colours_[c]);
      for (int i = 0; i < 2; ++i)
        planes[i].push_back(rubbed_in(bare[i], heights, grain, medium_.paper[c], pigment));
    }
    Layers sums = {{kInitialLayer, {}}, {kDetailLayer, {}}};
    for (int i = 0; i < 2; ++i) cv::merge(planes[i], sums[i].pixels);
    return sums;
  }

  // What turns the tone below into the copied picture. Enlarged, that gets the paper's tooth.
  [[nodiscard]] cv::Mat copied_marks(const Block& block, const cv::Mat1f& heights,
                                     const cv::Mat& below) const {
    std::vector<cv::Mat1b> planes;
    for (int c = 0; c < channels_; ++c) {
      planes.push_back(
          roughened(block.smooth(copied_[c]), heights, medium_.paper[c], medium_.pigment[c]));
    }
    cv::Mat picture;
    cv::merge(planes, picture);
    if (strokes_ != 1) cv::addWeighted(picture, strokes_, below, 1 - strokes_, 0, picture);
    return without(below, picture);
  }

  // Pigment with alpha.
  [[nodiscard]] cv::Mat marks(const Painter& painter, const Block& block,
                              const cv::Mat1f& heights) const {
    const bool mixed = medium_.local_colour || medium_.heightened;
    const Paint paint = painter.paint(block.rect, mixed);
    if (paint.alpha.empty()) {
      cv::Scalar clear(mixed ? cv::Vec3b() : medium_.pigment);
      clear[channels_] = 0;
      return flat(block, CV_8UC(channels_ + 1), clear);
    }
    std::vector<cv::Mat> planes;
    for (int c = 0; c < channels_; ++c)
      planes.push_back(mixed ? cv::Mat(colour_of(paint, c))
                             : flat(block, CV_8U, medium_.pigment[c]));
    planes.push_back(alpha_of(paint.alpha, heights, strokes_));
    if (bilevel_) planes.back() = planes.back() > 127;
    cv::Mat pixels;
    cv::merge(planes, pixels);
    return pixels;
  }

  Estimate estimate_;
  std::shared_ptr<const Drawing> drawing_;
  const Medium& medium_;
  int channels_;
  float strokes_;
  bool transparent_;
  bool bilevel_;
  Tooth tooth_;
  Painter hatching_;
  Painter contours_;
  std::array<cv::Mat1b, 3> colours_;
  std::vector<cv::Mat1b> copied_;
};

}  // namespace

Renderer sketch_renderer(const Estimate& estimate, std::shared_ptr<const Drawing> drawing,
                         const SketchOptions& options) {
  return [=](cv::Size whole) -> BlockRenderer {
    return [easel = std::make_shared<const Easel>(estimate, drawing, options, whole)](
               const Block& block) { return easel->render(block); };
  };
}

std::vector<LayerKind> sketch_layers(const SketchOptions& options) {
  std::vector kinds = {kInitialLayer, kDetailLayer, kHatchingLayer, kContoursLayer};
  if (options.background == Background::kTransparent) kinds.push_back(kEraserLayer);
  return kinds;
}

}  // namespace facesketch
