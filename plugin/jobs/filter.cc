// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/filter.h"

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "plugin/call/styles.h"
#include "plugin/layers/pixels.h"
#include "plugin/layers/result.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

const char* filter_title(Direction direction) {
  return direction == Direction::kToSketch ? _("Photo to Sketch") : _("Sketch to Photo");
}

// The core's working memory grows with the view that it renders, not with the layer.
constexpr int kTileSide = 4096;

Item convert_layer(const Call& call, const FilterSettings& settings) {
  const ConvertOptions& options = settings.options;
  const Progress progress = gimp_progress(filter_title(settings.direction));
  const Source source = read_source(call);
  if (options.photo.colour && base_type(source.image) == GIMP_GRAY) {
    throw Error(Fault::kUnsuited,
                _("A greyscale image cannot hold colour. Convert it with Image > Mode > RGB."));
  }
  const auto style = load_style(settings.model, settings.direction);
  const Conversion conversion = convert(source, *style, options, progress.part(0, 0.3));

  ResultGroup result(source.image, source.bounds, settings.direction, options,
                     call.mode != GIMP_RUN_NONINTERACTIVE);
  const std::vector<cv::Rect> tiles = tiles_of(source.bounds.size(), {kTileSide, kTileSide});
  const double share = 0.7 / static_cast<double>(tiles.size());
  double done = 0.3;
  for (const cv::Rect& tile : tiles) {
    const Progress part = progress.part(done, done + share);
    const Layers layers = conversion.render({tile, tile.size()}, part.part(0, 0.6));
    part.report(0.6, _("Making the layers"));
    result.write(layers, tile.tl());
    done += share;
  }
  const Item group = result.insert_above(
      source_layer(call), recipe(style->model(), options, conversion.scene.layout.source_faces()));
  gimp_progress_update(1);
  // A dialog has said so already.
  if (!call.interactive() && !conversion.note().empty()) gimp_message(conversion.note().c_str());
  return group;
}

}  // namespace facesketch::plugin
