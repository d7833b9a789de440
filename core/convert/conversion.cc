// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/conversion.h"

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/marks/sketch.h"

namespace facesketch {

namespace {

constexpr const char* kMatteFile = "matte";
constexpr const char* kPartsFile = "parts";

Layers render_merged(Conversion conversion, bool with_files, const Progress& progress) {
  conversion.renderer = merged(conversion.renderer, [=](const Layers& layers) {
    Layers files = with_files ? as_files(layers) : Layers();
    files.push_back({{"", "", Blend::kNormal}, flatten(layers)});
    return files;
  });
  return conversion.render(progress);
}

cv::Mat on_page(const cv::Mat& sheet, const Layout& layout) {
  return layout.turn.back()(resized(sheet, layout.picture));
}

}  // namespace

// A reduced view is drawn no smaller than the coarse sheet, which would otherwise alias.
Layers Conversion::render(const View& view, const Progress& progress) const {
  const Layout& layout = scene.layout;
  const View upright{layout.turn(view.region), Turn{layout.turn.quarters, view.size}.turned_size()};
  Layers layers = render_view(renderer, layout.picture,
                              static_cast<double>(layout.coarse.width) / layout.picture.width,
                              upright, progress);
  for (Layer& layer : layers) layer.pixels = layout.turn.back()(layer.pixels);
  return layers;
}

Layers Conversion::render(const Progress& progress) const {
  const cv::Size size = scene.layout.turn.size;
  return render({{{}, size}, size}, progress);
}

cv::Mat Conversion::picture(const Progress& progress) const {
  return render_merged(*this, false, progress).back().pixels;
}

std::map<std::string, cv::Mat> Conversion::files(const Progress& progress) const {
  std::map<std::string, cv::Mat> all = {{kMatteFile, matte()}, {kPartsFile, parts()}};
  for (const Layer& layer : render_merged(*this, true, progress))
    all[layer.kind.suffix] = layer.pixels;
  return all;
}

cv::Mat1b Conversion::matte() const { return on_page(scene.mask, scene.layout); }

cv::Mat3b Conversion::parts() const {
  if (scene.parts.empty()) return cv::Mat3b::zeros(page.size);
  const cv::Size size = scene.parts.size();
  return on_page(mixed(scene.parts, resized(scene.mask, size), cv::Mat3b::zeros(size)),
                 scene.layout);
}

cv::Mat1b Conversion::mask_of(Region region) const {
  if (scene.regions.empty()) return cv::Mat1b::zeros(page.size);
  return on_page(blurred(cv::Mat1b(scene.regions == region), 1.5).mul(scene.mask, 1.0 / 255),
                 scene.layout);
}

std::vector<Path> Conversion::contours() const {
  std::vector<Path> paths;
  if (!drawing) return paths;
  const cv::Matx23d page_from_sheet = drawing->to_page(scene.layout.turn);
  for (const Stroke& stroke : drawing->contours) {
    if (stroke.points.size() < 2) continue;
    Path& path = paths.emplace_back();
    for (const StrokePoint& point : stroke.points)
      path.push_back(transformed(page_from_sheet, point.at));
  }
  return paths;
}

std::vector<Eyes> Conversion::eyes() const {
  std::vector<Eyes> all;
  for (const Face& face : scene.layout.faces_on_page())
    all.push_back(transformed(inverted(page.from_picture()), face.eyes));
  return all;
}

std::string Conversion::note() const {
  return scene.shows_nobody ? _("No person was found, so the whole picture is drawn.") : "";
}

std::vector<LayerKind> layer_kinds(Direction direction, const ConvertOptions& options) {
  if (direction == Direction::kToSketch) return sketch_layers(options.sketch);
  if (options.photo.captioned()) return {kInitialLayer, kDetailLayer, kCaptionLayer};
  return {kInitialLayer, kDetailLayer};
}

std::vector<std::string> side_files(Direction direction, const ConvertOptions& options) {
  std::vector<std::string> names = {kMatteFile, kPartsFile};
  for (const LayerKind& kind : as_files(layer_kinds(direction, options)))
    names.emplace_back(kind.suffix);
  return names;
}

}  // namespace facesketch
