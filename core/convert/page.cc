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
constexpr Range kPrintInches{0.39, 400};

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
  const auto fits = [](double inches) {
    return inches >= kPrintInches.min && inches <= kPrintInches.max;
  };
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

// As "X,Y"; none is the empty text.
Field shift_field(cv::Point2d& shift) {
  return {std::string(),
          [&shift] {
            return OptionValue(
                shift == cv::Point2d()
                    ? std::string()
                    : format("%s,%s", number_text(shift.x).c_str(), number_text(shift.y).c_str()));
          },
          [&shift](const OptionValue& value) {
            const auto& text = std::get<std::string>(value);
            const std::vector<std::string> words = split(text, ",");
            if (!words.empty() && words.size() != 2) {
              throw Error(Fault::kUsage, format(_("The option “shift” must be two shares of the "
                                                  "page, as in 0.1,-0.05; not “%s”."),
                                                printable(text).c_str()));
            }
            cv::Vec2d parsed;
            for (int i = 0; i < std::ssize(words); ++i)
              Option{"shift", "", "", field(parsed[i]), {-1, 1}}.set_text(words[i]);
            shift = parsed;
          }};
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
           .tier = Tier::kOutput},
          {.name = "orientation",
           .label = N_("Orientation"),
           .help = N_("Which way the page lies"),
           .field = field(options, &PageOptions::orientation),
           .choices = {{"auto", N_("As suits the picture")},
                       {"portrait", N_("Portrait")},
                       {"landscape", N_("Landscape")}},
           .tier = Tier::kOutput},
          {.name = "margin",
           .label = N_("Margin"),
           .help = N_("Millimetres of bare paper along each side of the page"),
           .field = field(options, &PageOptions::margin),
           .valid = {0, 500},
           .slider = {0, 50},
           .tier = Tier::kOutput},
          {.name = "zoom",
           .label = N_("Zoom"),
           .help = N_("How large the sitter is on the page"),
           .field = field(options, &PageOptions::zoom),
           .valid = {0.1, 10},
           .slider = {0.5, 2},
           .tier = Tier::kOutput,
           .lifetime = Lifetime::kOnePicture},
          {.name = "shift",
           .label = N_("Shift"),
           .help = N_("How far the sitter is moved to the right and down, in shares of the page"),
           .field = shift_field(options.shift),
           .placeholder = "X,Y",
           .tier = Tier::kOwn,
           .lifetime = Lifetime::kOnePicture}};
}

void check_print_size(const PageOptions& options) {
  if (options.print_size.empty()) return;
  const double pixels = pixels_of(paper_named(options.print_size), options).area();
  if (pixels <= kMaxPixels) return;
  throw Error(Fault::kLimit,
              format(_("The print would have %.0f megapixels, and the limit is %.0f."),
                     pixels / 1e6, kMaxPixels / 1e6));
}

Page page_for(cv::Size picture, const Cast& cast, const PageOptions& options,
              const Resolution& own) {
  constexpr double kWide = 1.05;
  constexpr double kRoomAbove = 0.4;  // of what is spare around a framed head
  constexpr double kMostMargin = 0.4;
  constexpr double kMostRegion = 1e8;  // pixels along a side
  if (!options.makes_a_page()) return whole_page(picture);
  const Layout layout = layout_around(picture, cast, Frame());
  const cv::Rect2d wanted = wanted_of(layout, options.framing);
  cv::Size2d size = wanted.size();
  bool wide = size.width > size.height;
  if (!options.print_size.empty()) {
    const Paper paper = paper_named(options.print_size);
    size = pixels_of(paper, options);
    wide = paper.may_turn ? wanted.width > kWide * wanted.height : size.width > size.height;
  }
  if (options.orientation != Orientation::kAutomatic)
    wide = options.orientation == Orientation::kLandscape;
  if (wide != (size.width > size.height)) std::swap(size.width, size.height);
  if (size.area() > kMaxPixels) size = size * std::sqrt(kMaxPixels / size.area());
  const double margin = options.margin / kMillimetresPerInch * options.resolution(own).across;
  if (margin > kMostMargin * std::min(size.width, size.height)) {
    throw Error(Fault::kUsage,
                format(_("A margin of %g mm leaves too little of the page."), options.margin));
  }

  // A whole picture stands on the lower margin, where a figure is mostly cut off.
  const cv::Size2d inner = size - cv::Size2d(2 * margin, 2 * margin);
  const double fitted = std::max(wanted.width / inner.width, wanted.height / inner.height);
  const double spare = fitted * inner.height - wanted.height;
  const cv::Point2d centre =
      (wanted.tl() + wanted.br()) / 2 +
      cv::Point2d(0, spare * (0.5 - (options.framing == Framing::kWhole ? 1 : kRoomAbove)));
  const cv::Size2d shown =
      size * std::min(fitted / options.zoom, kMostRegion / std::max(size.width, size.height));
  const cv::Point2d corner = centre - cv::Point2d(shown.width * (0.5 + options.shift.x),
                                                  shown.height * (0.5 + options.shift.y));
  const cv::Rect region(cv::Point(corner), scaled(cv::Size(shown), 1));
  if ((region & cv::Rect({}, layout.picture)).empty())
    throw Error(Fault::kUsage, _("The zoom and the shift leave none of the picture on the page."));
  return {Turn{layout.turn.quarters, scaled(cv::Size(size), 1)}.turned_size(),
          layout.turn.back()(region), cvRound(margin)};
}

}  // namespace facesketch
