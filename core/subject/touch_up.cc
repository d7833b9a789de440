// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/touch_up.h"

#include <map>

#include "core/base/error.h"
#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/segmentation.h"

namespace facesketch {

namespace {

constexpr size_t kMostStrokes = 1000;
constexpr size_t kMostPoints = 20'000;  // in all

constexpr std::array kBrushNames = {
    BrushName{Brush::kLighter, "lighter", N_("Lighter"), N_("Brush where the shading is too dark")},
    BrushName{Brush::kDarker, "darker", N_("Darker"), N_("Brush where the shading is too light")},
    BrushName{Brush::kMore, "more", N_("More finish"), N_("Brush what should be drawn in full")},
    BrushName{Brush::kLess, "less", N_("Less finish"), N_("Brush what should only be hinted at")},
    BrushName{Brush::kErase, "erase", N_("Erase"),
              N_("Brush over a line or a blemish, which takes the tone around it")},
    BrushName{Brush::kDirection, "direction", N_("Direction"),
              N_("Brush the way that the strokes should run")},
    BrushName{Brush::kKeep, "keep", N_("Keep"), N_("Brush over what should be drawn too")},
    BrushName{Brush::kRemove, "remove", N_("Remove"), N_("Brush over what should not be drawn")},
    BrushName{Brush::kSkin, "skin", N_("Skin"),
              N_("Brush over skin that is taken for something else")},
    BrushName{Brush::kHair, "hair", N_("Hair"),
              N_("Brush over hair that is taken for something else")},
    BrushName{Brush::kCloth, "cloth", N_("Cloth"),
              N_("Brush over cloth that is taken for something else")},
};

TouchUp parse_touch_up(const std::string& text) {
  const std::vector<std::string> words = split(text, ",");
  const auto refusal = [&] {
    return Error(Fault::kUsage,
                 format(_("The option “touch-up” must be a kind, a radius and one or more points, "
                          "as in remove,20,X1,Y1,X2,Y2; not “%s”. The kinds are %s."),
                        printable(text.substr(0, 80)).c_str(),
                        joined(kBrushNames, ", ", std::mem_fn(&BrushName::name)).c_str()));
  };
  if (words.size() < 4 || words.size() % 2 != 0) throw refusal();
  const auto* kind = std::ranges::find(kBrushNames, words[0], &BrushName::name);
  const auto number = [&](const std::string& word) {
    const std::optional<float> value = parse_pixels(word);
    return value ? *value : throw refusal();
  };
  if (kind == kBrushNames.end() || number(words[1]) <= 0) throw refusal();
  TouchUp touch_up{kind->brush, number(words[1]), {}};
  for (size_t i = 2; i < words.size(); i += 2) {
    const size_t at = words[i + 1].find('@');
    touch_up.points.emplace_back(number(words[i]), number(words[i + 1].substr(0, at)));
    const float pressure = at == std::string::npos ? 1 : number(words[i + 1].substr(at + 1));
    if (pressure < 0 || pressure > 1) throw refusal();
    touch_up.pressures.push_back(pressure);
  }
  if (std::ranges::min(touch_up.pressures) == 1) touch_up.pressures.clear();
  return touch_up;
}

float pressure_at(const TouchUp& touch_up, size_t i) {
  return touch_up.pressures.empty() ? 1 : touch_up.pressures[i];
}

std::string touch_up_text(const TouchUp& touch_up) {
  std::string text =
      format("%s,%s", std::ranges::find(kBrushNames, touch_up.brush, &BrushName::brush)->name,
             number_text(touch_up.radius).c_str());
  for (size_t i = 0; i < touch_up.points.size(); ++i) {
    text.append(",").append(place_text(touch_up.points[i]));
    if (pressure_at(touch_up, i) < 1)
      text.append("@").append(number_text(pressure_at(touch_up, i)));
  }
  return text;
}

// A stroke on a sheet, within the box that it can reach.
class Trail {
 public:
  Trail(const TouchUp& touch_up, cv::Size sheet, const cv::Matx23d& sheet_from_picture)
      : touch_up_(touch_up),
        radius_(std::clamp(touch_up.radius * scale_of(sheet_from_picture), 1.0, kLargestRadius)) {
    const double furthest = 2 * kLargestRadius + std::max(sheet.width, sheet.height);
    for (const cv::Point2f& point : touch_up.points) {
      const cv::Point2d at = transformed(sheet_from_picture, point);
      path_.emplace_back(cv::Point2d(std::clamp(at.x, -furthest, furthest),
                                     std::clamp(at.y, -furthest, furthest)));
    }
    const cv::Point room = cv::Point(1, 1) * (cvCeil(kReach * radius_) + 4);
    const cv::Rect bounds = cv::boundingRect(path_);
    box = cv::Rect(bounds.tl() - room, bounds.br() + room) & cv::Rect({}, sheet);
  }

  // `look` gives the value and the share of the radius for a pressure. The box starts at `corner`.
  void draw(cv::Mat canvas, cv::Point corner,
            const std::function<std::pair<double, double>(float pressure)>& look) const {
    const cv::Point shift = corner - box.tl();
    for (size_t i = 0; i < path_.size(); ++i) {
      const auto [value, share] = look(pressure_at(touch_up_, i));
      cv::line(canvas, path_[i > 0 ? i - 1 : 0] + shift, path_[i] + shift, value,
               std::max(1, cvRound(2 * share * radius_)));
    }
  }

  [[nodiscard]] double radius() const { return radius_; }

  static constexpr double kReach = 1.4;  // of the radius
  cv::Rect box;

 private:
  static constexpr double kLargestRadius = 2000;
  const TouchUp& touch_up_;
  double radius_;
  std::vector<cv::Point> path_;
};

void paint(const Dab& dab, const cv::Scalar& value, cv::Mat sheet) {
  if (dab.box.empty()) return;
  mixed(cv::Mat(dab.box.size(), sheet.type(), value), dab.share, sheet(dab.box))
      .copyTo(sheet(dab.box));
}

}  // namespace

std::span<const BrushName> brush_names() { return kBrushNames; }

std::string place_text(cv::Point2f place) {
  return number_text(place.x) + "," + number_text(place.y);
}

std::optional<float> parse_pixels(const std::string& text) {
  constexpr double kFurthest = 1e6;
  char* end = nullptr;
  const double value = g_ascii_strtod(text.c_str(), &end);
  if (text.empty() || *end != 0 || !(std::abs(value) < kFurthest)) return std::nullopt;
  return value;
}

Field touch_ups_field(std::vector<TouchUp>& touch_ups) {
  return {std::string(),
          [&touch_ups] { return OptionValue(joined(touch_ups, ";", touch_up_text)); },
          [&touch_ups](const OptionValue& text) {
            std::vector<TouchUp> parsed;
            size_t points = 0;
            for (const std::string& part : split(std::get<std::string>(text), ";")) {
              points += parsed.emplace_back(parse_touch_up(part)).points.size();
              if (parsed.size() <= kMostStrokes && points <= kMostPoints) continue;
              throw Error(Fault::kLimit,
                          format(_("The limit is %zu brush strokes, with %zu points in all."),
                                 kMostStrokes, kMostPoints));
            }
            touch_ups = parsed;
          }};
}

std::vector<TouchUp> made_with(std::vector<TouchUp> touch_ups,
                               std::initializer_list<Brush> brushes) {
  std::erase_if(touch_ups, [&](const TouchUp& touch_up) {
    return std::ranges::count(brushes, touch_up.brush) == 0;
  });
  return touch_ups;
}

Dab snapped_dab(const TouchUp& touch_up, const cv::Mat3b& sheet,
                const cv::Matx23d& sheet_from_picture) {
  constexpr double kSure = 0.6;  // of the radius
  constexpr double kLightest = 0.3;
  constexpr double kSoftness = 0.8;  // pixels
  enum Marker { kUndecided, kBrushed, kUntouched };
  const Trail trail(touch_up, sheet.size(), sheet_from_picture);
  if (trail.box.empty()) return {};
  // The watershed decides nothing on the edge of its picture, so that lies beyond the sheet's.
  const cv::Point rim(1, 1);
  cv::Mat3b colours;
  cv::copyMakeBorder(blurred(sheet(trail.box), kSoftness), colours, 1, 1, 1, 1,
                     cv::BORDER_REPLICATE);
  cv::Mat1i markers(colours.size(), kUntouched);
  for (const auto& [marker, share] : {std::pair(kUndecided, Trail::kReach), {kBrushed, kSure}}) {
    trail.draw(markers, rim, [marker = marker, share = share](float pressure) {
      return std::pair<double, double>(marker, share * std::lerp(kLightest, 1, pressure));
    });
  }
  cv::watershed(colours, markers);
  return {trail.box,
          blurred(cv::Mat1b(markers({rim, trail.box.size()}) != int{kUntouched}), kSoftness)};
}

Dab soft_dab(const TouchUp& touch_up, cv::Size sheet, const cv::Matx23d& sheet_from_picture) {
  constexpr double kSoftness = 0.17;  // of the radius
  const Trail trail(touch_up, sheet, sheet_from_picture);
  if (trail.box.empty()) return {};
  cv::Mat1b share = cv::Mat1b::zeros(trail.box.size());
  trail.draw(share, {},
             [](float pressure) { return std::pair<double, double>(255 * pressure, 1); });
  return {trail.box, blurred(share, std::max(0.5, kSoftness * trail.radius()))};
}

cv::Mat1b touched_up(const cv::Mat1b& mask, const cv::Mat3b& sheet,
                     const std::vector<TouchUp>& touch_ups, const cv::Matx23d& sheet_from_picture) {
  cv::Mat1b result = mask.clone();
  for (const TouchUp& touch_up : made_with(touch_ups, {Brush::kKeep, Brush::kRemove})) {
    paint(snapped_dab(touch_up, sheet, sheet_from_picture),
          touch_up.brush == Brush::kKeep ? 255 : 0, result);
  }
  return result;
}

cv::Mat3b brushed_parts(const cv::Mat3b& sheet, const std::vector<TouchUp>& touch_ups,
                        const cv::Matx23d& sheet_from_picture) {
  static const std::map<Brush, Part> parts = {
      {Brush::kSkin, kSkinPart}, {Brush::kCloth, kClothPart}, {Brush::kHair, kHairPart}};
  cv::Mat3b result;
  for (const TouchUp& touch_up : touch_ups) {
    if (!parts.contains(touch_up.brush)) continue;
    if (result.empty()) result = cv::Mat3b::zeros(sheet.size());
    cv::Scalar colour;
    colour[parts.at(touch_up.brush)] = 255;
    paint(snapped_dab(touch_up, sheet, sheet_from_picture), colour, result);
  }
  return result;
}

}  // namespace facesketch
