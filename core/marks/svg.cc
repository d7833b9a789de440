// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/svg.h"

#include <cmath>

#include "core/image/layers.h"
#include "core/marks/plot_order.h"

namespace facesketch {
namespace {

std::string number(double value, double step = 0.01) {
  return number_text(static_cast<float>(std::round(value / step) * step));
}

// One stroke, or several that touch and look alike, so that the pen stays down.
class PathWriter {
 public:
  PathWriter(const cv::Matx23d& page_from_sheet, std::string& svg)
      : page_from_sheet_(page_from_sheet), svg_(svg) {}

  void add(const Stroke& stroke) {
    double width = 0;
    double dark = 0;
    for (const StrokePoint& point : stroke.points) {
      width += point.width;
      dark += point.width * point.opacity;
    }
    const double opacity = std::min(1.0, dark / (width + 1e-9));
    width /= static_cast<double>(stroke.points.size());
    const std::string look = R"(" stroke=")" + colour_text(stroke.colour) + R"(" stroke-width=")" +
                             number(scale_of(page_from_sheet_) * width) +
                             (opacity > 0.99 ? "" : R"(" stroke-opacity=")" + number(opacity));
    const float gap = length_of(stroke.points.front().at - pen_);
    const bool joins =
        (look == look_ && gap <= width && stroke.points.size() > 1) || gap < width / 20;
    if (!joins || look_.empty()) {
      finish();
      svg_ += R"(<path d="M)";
      look_ = look;
    }
    for (const StrokePoint& point : stroke.points) add_point(point.at);
    // A dot is a path of no length, with round ends.
    if (stroke.points.size() == 1) add_point(pen_);
  }

  void finish() {
    if (look_.empty()) return;
    svg_.pop_back();
    svg_ += std::exchange(look_, {}) + "\"/>\n";
  }

 private:
  void add_point(cv::Point2f at) {
    pen_ = at;
    const cv::Point2f place = transformed(page_from_sheet_, at) + cv::Point2f(0.5F, 0.5F);
    svg_ += number(place.x) + ' ' + number(place.y) + ' ';
  }

  cv::Matx23d page_from_sheet_;
  std::string& svg_;
  std::string look_;  // of the path that is open
  cv::Point2f pen_;
};

// The lightest first, so that dark lines lie on top; but white goes over all.
std::vector<cv::Vec3b> pens_of(const Drawing& drawing) {
  std::vector<cv::Vec3b> pens;
  for (const Strokes* strokes : {&drawing.hatching, &drawing.contours}) {
    for (const Stroke& stroke : *strokes) {
      if (std::ranges::count(pens, stroke.colour) == 0) pens.push_back(stroke.colour);
    }
  }
  const float paper = lightness(drawing.hand.medium.paper);
  std::ranges::stable_sort(pens, {}, [&](const cv::Vec3b& pen) {
    return lightness(pen) > paper ? lightness(pen) : -lightness(pen);
  });
  return pens;
}

}  // namespace

std::string svg_of(const Drawing& drawing, const Turn& turn, const Resolution& resolution,
                   bool with_paper) {
  const cv::Matx23d page_from_sheet = drawing.to_page(turn);
  const cv::Size page = turn.size;
  std::string svg = format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="%smm" height="%smm" viewBox="0 0 %d %d" preserveAspectRatio="none" fill="none" stroke-linejoin="round" stroke-linecap="round">
)",
      number(page.width * kMillimetresPerInch / resolution.across).c_str(),
      number(page.height * kMillimetresPerInch / resolution.down).c_str(), page.width, page.height);
  if (with_paper) {
    svg += format(
        R"(<filter id="paper-colour" filterUnits="userSpaceOnUse" x="0" y="0" width="%d" height="%d" color-interpolation-filters="sRGB"><feFlood flood-color="%s"/></filter>
<g id="paper" filter="url(#paper-colour))"
        "\"/>\n",
        page.width, page.height, colour_text(drawing.hand.medium.paper).c_str());
  }
  int count = 0;
  for (const cv::Vec3b& pen : pens_of(drawing)) {
    ++count;
    svg += format(R"(<g id="pen-%d" inkscape:groupmode="layer" inkscape:label="%d %s">)"
                  "\n",
                  count, count, colour_text(pen).c_str());
    for (const auto& [name, strokes] :
         {std::pair{"hatching", &drawing.hatching}, {"contours", &drawing.contours}}) {
      svg += format(R"(<g id="%s%s" class="%s">)"
                    "\n",
                    name, count > 1 ? format("-%d", count).c_str() : "", name);
      Strokes own;
      std::ranges::copy_if(*strokes, std::back_inserter(own),
                           [&](const Stroke& stroke) { return stroke.colour == pen; });
      PathWriter writer(page_from_sheet, svg);
      for (const Stroke& stroke : in_plotting_order(std::move(own), drawing.sheet))
        writer.add(stroke);
      writer.finish();
      svg += "</g>\n";
    }
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace facesketch
