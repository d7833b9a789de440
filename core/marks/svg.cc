// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/svg.h"

#include <cmath>

#include "core/image/layers.h"

namespace facesketch {
namespace {

std::string number(double value, double step = 0.01) {
  return number_text(static_cast<float>(std::round(value / step) * step));
}

std::string layer_of(const char* name, const std::string& content) {
  return format(R"(<g id="%s" inkscape:groupmode="layer" inkscape:label="%s">)",
                folded(name).c_str(), name) +
         "\n" + content + "</g>\n";
}

void add_paths(const Stroke& stroke, const cv::Matx23d& page_from_sheet, double scale,
               std::string& svg) {
  constexpr float kMostChange = 1.6F;  // of the darkness within a piece
  constexpr size_t kFewestSegments = 3;
  const std::vector<StrokePoint>& points = stroke.points;
  const auto darkness = [&](size_t i) { return points[i].width * points[i].opacity + 1e-6F; };
  for (size_t first = 0, last = 0; first + 1 < points.size(); first = last) {
    const float usual = darkness(std::min(first + 1, points.size() - 1));
    for (last = first + 1; last + 1 < points.size(); ++last) {
      const float change = darkness(last) / usual;
      const bool room = last - first >= kFewestSegments && points.size() - last > kFewestSegments;
      if (room && std::max(change, 1 / change) > kMostChange) break;
    }
    std::string path;
    double width = 0;
    double dark = 0;
    for (size_t i = first; i <= last; ++i) {
      const cv::Point2f at = transformed(page_from_sheet, points[i].at) + cv::Point2f(0.5F, 0.5F);
      path += (i == first ? 'M' : ' ') + number(at.x) + ' ' + number(at.y);
      width += points[i].width;
      dark += darkness(i);
    }
    const double opacity = std::min(1.0, dark / (width + 1e-9));
    svg += R"(<path d=")" + path + R"(" stroke=")" + colour_text(stroke.colour) +
           R"(" stroke-width=")" + number(scale * width / static_cast<double>(last - first + 1));
    // Round ends would show as beads where translucent pieces meet.
    svg +=
        opacity > 0.99 ? R"(" stroke-linecap="round)" : R"(" stroke-opacity=")" + number(opacity);
    svg += "\"/>\n";
  }
}

}  // namespace

std::string svg_of(const Drawing& drawing, const Turn& turn, const Resolution& resolution,
                   bool with_paper) {
  const cv::Matx23d page_from_sheet = drawing.to_page(turn);
  const double scale = static_cast<double>(turn.turned_size().width) / drawing.sheet.width;
  const cv::Size page = turn.size;
  std::string svg = format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="%smm" height="%smm" viewBox="0 0 %d %d" preserveAspectRatio="none" fill="none" stroke-linejoin="round">
)",
      number(page.width * kMillimetresPerInch / resolution.across).c_str(),
      number(page.height * kMillimetresPerInch / resolution.down).c_str(), page.width, page.height);
  if (with_paper) {
    svg += layer_of("Paper", format(R"(<rect width="%d" height="%d" fill="%s"/>)", page.width,
                                    page.height, colour_text(drawing.hand.medium.paper).c_str()));
  }
  for (const auto& [name, strokes] : {std::pair{kHatchingLayer.name, &drawing.hatching},
                                      {kContoursLayer.name, &drawing.contours}}) {
    std::string paths;
    for (const Stroke& stroke : *strokes) add_paths(stroke, page_from_sheet, scale, paths);
    svg += layer_of(name, paths);
  }
  return svg + "</svg>\n";
}

}  // namespace facesketch
