// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/page.h"

#include <glib.h>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {
namespace {

constexpr int kPrintDpi = 300;

struct Paper {
  cv::Size2d inches;
  bool may_turn;
};

Paper paper_named(const std::string& text) {
  static const std::map<std::string, cv::Size2d> millimetres = {
      {"a5", {148, 210}}, {"a4", {210, 297}}, {"a3", {297, 420}}, {"letter", {215.9, 279.4}}};
  std::string name = folded(text);
  std::erase(name, ' ');
  if (millimetres.contains(name)) return {millimetres.at(name) / kMillimetresPerInch, true};
  char* end = nullptr;
  cv::Size2d size(g_ascii_strtod(name.c_str(), &end), 0);
  if (*end == 'x') size.height = g_ascii_strtod(end + 1, &end);
  const std::string_view unit = end;
  if (unit == "mm") size = size / kMillimetresPerInch;
  const auto fits = [](double inches) { return inches >= 0.39 && inches <= 400; };
  if ((unit != "mm" && unit != "in") || !fits(size.width) || !fits(size.height)) {
    throw Error(Fault::kUsage,
                format(_("The option “print-size” must be A5, A4, A3, letter, or a size from 10 mm "
                         "to 10 m such as 130x180mm or 8x10in; not “%s”."),
                       printable(text).c_str()));
  }
  return {size, false};
}

cv::Size2d pixels_of(const Paper& paper, const PageOptions& options) {
  return paper.inches * options.resolution({}).across;
}

// What the page must show, on the upright picture.
cv::Rect2d wanted_of(const Layout& layout, Framing framing) {
  if (framing == Framing::kWhole) return cv::Rect({}, layout.picture);
  // In eye distances, from between the eyes.
  const cv::Rect2d shape = framing == Framing::kHead ? cv::Rect2d(-2.25, -2.75, 4.5, 5.9)
                                                     : cv::Rect2d(-3.3, -3.1, 6.6, 8.6);
  cv::Rect2d wanted;
  for (const Eyes& head : layout.heads_on(layout.picture)) {
    const double distance = eye_distance(head);
    wanted |=
        cv::Rect2d(cv::Point2d(between(head)) + shape.tl() * distance, shape.size() * distance);
  }
  if (wanted.empty()) throw no_face_found();
  return wanted;
}

cv::Mat1f fade_along(int length, double first, double last) {
  const auto reach = static_cast<float>(0.06 * std::min<double>(length, last - first));
  cv::Mat1f fade(1, length);
  for (int i = 0; i < length; ++i) {
    fade(i) = (first > 1.5 ? smoothstep(0, reach, static_cast<float>(i - first)) : 1) *
              (last < length - 1.5 ? smoothstep(0, reach, static_cast<float>(last - 1 - i)) : 1);
  }
  return fade;
}

}  // namespace

Resolution PageOptions::resolution(const Resolution& own) const {
  const double dots = dpi > 0 ? dpi : kPrintDpi;
  return dpi > 0 || !print_size.empty() ? Resolution{dots, dots} : own;
}

OptionTable option_table(PageOptions& options) {
  return {{.name = "print-size",
           .label = N_("Print size"),
           .help = N_(
               "Draw on a page of this size: A5, A4, A3, letter, or such as 130x180mm or 8x10in"),
           .field = field(options, &PageOptions::print_size),
           .placeholder = "SIZE",
           .tier = Tier::kOutput,
           .suggestions = {"", "A5", "A4", "A3", "letter", "130x180mm", "8x10in"}},
          {.name = "dpi",
           .label = N_("Resolution"),
           .help = N_("Pixels to the inch; 0 is 300 for a print, and otherwise the picture's own"),
           .field = field(options, &PageOptions::dpi),
           .valid = {30, 2400},
           .tier = Tier::kOutput},
          {.name = "framing",
           .label = N_("Framing"),
           .help = N_("Show the whole picture, or put the head at one size and place"),
           .field = field(options, &PageOptions::framing),
           .choices = {{"whole", N_("Whole picture")},
                       {"bust", N_("Head and shoulders")},
                       {"head", N_("Head")}},
           .tier = Tier::kOutput}};
}

void check_print_size(const PageOptions& options) {
  if (options.print_size.empty()) return;
  const double pixels = pixels_of(paper_named(options.print_size), options).area();
  if (pixels <= kMaxPixels) return;
  throw Error(Fault::kLimit,
              format(_("The print would have %.0f megapixels, and the limit is %.0f."),
                     pixels / 1e6, kMaxPixels / 1e6));
}

cv::Matx23d Page::from_picture() const {
  const cv::Matx23d resize = resizing(region.size(), size);
  return resize - cv::Matx23d(0, 0, resize(0, 0) * region.x, 0, 0, resize(1, 1) * region.y);
}

cv::Mat Page::cut(const cv::Mat& sheet, cv::Size picture, double blank) const {
  constexpr double kMostPixels = 3e6;
  if (sheet.empty() || region == cv::Rect({}, picture)) return sheet;
  const double scale = std::min(1.0, std::sqrt(kMostPixels / cv::Size2d(region.size()).area()));
  const cv::Size cut_size = scaled(region.size(), scale);
  const cv::Rect2d there(cv::Point2d(-region.tl()) * scale, cv::Size2d(picture) * scale);
  const cv::Mat part =
      warp(sheet,
           cv::Matx23d(there.width / sheet.cols, 0, there.x, 0, there.height / sheet.rows, there.y),
           cut_size);
  const cv::Mat1f kept = fade_along(cut_size.height, there.y, there.br().y).t() *
                         fade_along(cut_size.width, there.x, there.br().x);
  cv::Mat result;
  cv::blendLinear(part, cv::Mat(cut_size, sheet.type(), cv::Scalar::all(blank)), kept,
                  cv::Mat(1 - kept), result);
  return result;
}

Page page_for(cv::Size picture, const Cast& cast, const PageOptions& options) {
  if (!options.makes_a_page()) return {picture, {{}, picture}};
  const Layout layout = layout_around(picture, cast, Frame());
  const cv::Rect2d wanted = wanted_of(layout, options.framing);
  cv::Size2d size = wanted.size();
  if (!options.print_size.empty()) {
    const Paper paper = paper_named(options.print_size);
    size = pixels_of(paper, options);
    if (paper.may_turn && wanted.width > 1.05 * wanted.height) std::swap(size.width, size.height);
  }
  const cv::Size2d shown = size * std::max(wanted.width / size.width, wanted.height / size.height);
  // A whole picture stands on the page's lower edge, where a figure is mostly cut off.
  const cv::Size2d spare = shown - wanted.size();
  const cv::Point2d before(spare.width / 2,
                           spare.height * (options.framing == Framing::kWhole ? 1 : 0.4));
  const cv::Rect region(cv::Point(wanted.tl() - before), cv::Size(shown));
  if (size.area() > kMaxPixels) size = size * std::sqrt(kMaxPixels / size.area());
  return {Turn{layout.turn.quarters, cv::Size(size)}.turned_size(), layout.turn.back()(region)};
}

}  // namespace facesketch
