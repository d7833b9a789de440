// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/hatching.h"

#include <algorithm>
#include <cmath>

#include "core/marks/line.h"

namespace facesketch {
namespace {

// What is fixed for a bundle: a few strokes made in one go.
struct Gesture {
  cv::Point2f lean;  // the hand's direction
  float bow;         // radians a point
  float length;      // pixels
  float gap;         // likewise, to the next stroke
  float grade;       // of the point and the spacing
  float pressure;
  float carelessness;  // 0 to about 1: how little it heeds the edges of a tone
  float hair;
  float obedience;  // the share of each turn of the field that it follows
};

// Evenly spaced streamlines (Jobard and Lefer, 1997): a stroke ends where it comes too near
// another.
class Hatcher {
 public:
  Hatcher(const Study& study, const Hand& hand, const Pass& pass, int number,
          const cv::Mat1f& density)
      : study_(study),
        hand_(hand),
        pass_(pass),
        number_(number),
        density_(density),
        spacing_(pass.spacing * study.point * hand.breadth * std::sqrt(hand.line_weight)),
        width_(pass.width * study.point * hand.breadth * hand.line_weight),
        step_(std::max(3.F, 0.5F * pass.spacing) * study.point * hand.breadth),
        cell_(spacing_ / 3.5F),
        // A pen cannot make a faint line, only none.
        least_(std::lerp(0.008F, 0.4F * width_ / spacing_,
                         hand.medium.swell * hand.medium.swell * hand.medium.swell)),
        taken_(cv::Mat1b::zeros(scaled(study.size, 1 / cell_))) {}

  Strokes run() {
    // Sparse seeds first, which start whole bundles; then closer ones, for the gaps.
    for (const float pitch : {9.F, 3.5F, 1.6F}) {
      const cv::Size grid = scaled(study_.size, 1 / (pitch * spacing_));
      for (int i = 0; i < grid.area(); ++i) {
        const cv::Point cell(i % grid.width, i / grid.width);
        const cv::Point2f middle =
            (cv::Point2f(cell) + cv::Point2f(0.5F, 0.5F)) * (pitch * spacing_);
        if (nearest(density_, middle) < pass_.from + least_ / 2) continue;
        cv::RNG random = random_at(cell, 100 * number_ + cvRound(pitch));
        add_bundle(middle + cv::Point2f{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)} *
                                (pitch * spacing_),
                   random);
      }
    }
    return pressed_strokes();
  }

 private:
  struct Planned {
    Path path;
    std::vector<float> wanted;  // opacity, were the stroke to cover all the paper around it
    float width = 0;
  };

  [[nodiscard]] float wanted_at(cv::Point2f at) const {
    const float band = std::clamp(sample(density_, at) - pass_.from, 0.F, pass_.to - pass_.from);
    return band / (1 + band * (0.5F + band / 12));  // 1 - exp(-band), nearly
  }

  [[nodiscard]] bool is_free(cv::Point2f at) const {
    const cv::Point cell = at / cell_;
    return cell.inside({{}, taken_.size()}) && taken_(cell) == 0;
  }

  [[nodiscard]] cv::Point2f heading_at(cv::Point2f at, cv::Point2f lean) const {
    return halved(course_of(study_.at(study_.lies, at), lean));
  }

  [[nodiscard]] Gesture gesture_at(cv::Point2f at, cv::RNG& random) const {
    const float skin = study_.at(study_.skin, at);
    const float finesse = study_.at(study_.finesse, at);
    const auto followed = static_cast<float>(cv::norm(flow_of(study_.at(study_.lies, at))));
    const float flowing = std::max(study_.at(study_.hair, at), smoothstep(0.5F, 1, followed));
    const float clothes = std::max(0.F, 1 - flowing - skin);
    const float loose = hand_.looseness * std::lerp(0.45F, 1.F, clothes);
    const float angle = hand_.angle + pass_.turn + loose * random.uniform(-0.22F, 0.22F);
    const float grade = finesse * (1 - 0.12F * skin + 0.4F * clothes * hand_.looseness);
    const float length = pass_.length * (0.75F * skin + 2.4F * flowing + 1.3F * clothes) *
                         (0.7F + 0.3F * hand_.looseness);
    return {.lean = {std::cos(angle), std::sin(angle)},
            .bow = loose * random.uniform(-0.001F, 0.004F),
            .length = length * finesse * study_.point * random.uniform(0.7F, 1.3F),
            .gap = spacing_ * grade,
            .grade = grade,
            .pressure = 1 + hand_.medium.unevenness * loose * random.uniform(-1.F, 1.F),
            .carelessness = hand_.looseness * (clothes + 0.5F * flowing + 0.1F * skin),
            .hair = flowing,
            .obedience = std::lerp(std::lerp(0.07F, 0.16F, skin), 1.F, flowing * flowing)};
  }

  // Adds to the trail.
  void follow(cv::Point2f at, cv::Point2f heading, float length, float skew, float bow,
              const Gesture& gesture) {
    constexpr float kLeastCosine = 0.8F;
    for (float gone = 0; gone < length; gone += step_) {
      cv::Point2f next = heading_at(at + heading * (step_ / 2), gesture.lean);
      if (next.dot(heading) < 0) next = -next;
      if (next.dot(heading) < kLeastCosine) break;
      heading += (next - heading) * gesture.obedience;
      heading /= std::sqrt(heading.dot(heading));
      at += (heading + turned_right(heading) * (skew + bow * gone / study_.point)) * step_;
      if (!is_free(at)) break;
      trail_.path.push_back(at);
      if (trail_.wanted.emplace_back(wanted_at(at)) < least_) break;
    }
  }

  // The ends are left free, so that strokes overlap where they taper.
  void take(const Path& path, float gap) {
    const int reach =
        std::max(1, cvRound(std::lerp(0.42F, 0.58F, hand_.medium.swell) * gap / cell_));
    const int parts = cvCeil(1.4F * step_ / cell_);
    const size_t spared = path.size() / 6;
    for (size_t i = spared; i + 1 + spared < path.size(); ++i) {
      const cv::Point2f along = (path[i + 1] - path[i]) / cell_;
      const cv::Point2f side = turned_right(along) * (cell_ / step_);
      for (int part = 0; part < parts; ++part) {
        const cv::Point2f middle = path[i] / cell_ + along * part / parts;
        for (int n = -reach; n <= reach; ++n) {
          const cv::Point cell = middle + side * n;
          if (cell.inside({{}, taken_.size()})) taken_(cell) = 1;
        }
      }
    }
  }

  bool add_stroke(cv::Point2f start, cv::Point2f heading, const Gesture& gesture, cv::RNG& random) {
    if (!is_free(start)) return false;
    const float wanted = wanted_at(start);
    if (wanted < least_ * random.uniform(1.F, 1.3F)) return false;
    const float skew =
        random.uniform(-1.F, 1.F) * (0.035F * hand_.looseness + 0.05F * gesture.hair);
    const auto half = [&] { return gesture.length * random.uniform(0.38F, 0.62F); };
    Path& path = trail_.path;
    path = {start};
    trail_.wanted = {wanted};
    follow(start, -heading, half(), skew, -gesture.bow, gesture);
    std::ranges::reverse(path);
    std::ranges::reverse(trail_.wanted);
    follow(start, heading, half(), skew, gesture.bow, gesture);
    // Dashes on the skin read as stubble.
    if (path.size() < (hand_.medium.swell < 1 ? 3U : 5U)) return false;
    take(path, gesture.gap);
    const float spread = hand_.medium.unevenness * (0.8F + 2.2F * gesture.hair * hand_.texture);
    const float pressure =
        gesture.pressure * std::max(0.15F, 1 + spread * random.uniform(-1.F, 1.F));
    for (float& opacity : trail_.wanted) opacity *= pressure;
    smooth(trail_.wanted, cvRound(3 * gesture.carelessness));
    trail_.width = width_ * gesture.grade;
    planned_.push_back(trail_);
    return true;
  }

  void add_bundle(cv::Point2f seed, cv::RNG& random) {
    constexpr int kEachSide = 5;
    if (!is_free(seed)) return;
    const Gesture gesture = gesture_at(seed, random);
    if (!add_stroke(seed, heading_at(seed, gesture.lean), gesture, random)) return;
    const float drift = random.uniform(-0.8F, 0.8F);
    for (const float side : {-1.F, 1.F}) {
      cv::Point2f at = seed;
      cv::Point2f heading = heading_at(seed, gesture.lean);
      for (int i = 0; i < kEachSide; ++i) {
        const float gap = gesture.gap * (1 + 0.3F * hand_.looseness * random.uniform(-0.6F, 1.F));
        at += (turned_right(heading) + heading * drift) * (side * gap);
        const cv::Point2f next = heading_at(at, gesture.lean);
        heading = next.dot(heading) < 0 ? -next : next;
        if (!add_stroke(at, heading, gesture, random)) break;
      }
    }
  }

  static float taper_at(size_t i, const Path& path) {
    return taper(static_cast<float>(i) / static_cast<float>(path.size() - 1));
  }

  // The share of the shaded paper that the strokes cover, on a grid of that pitch.
  [[nodiscard]] cv::Mat1f coverage(float pitch) const {
    cv::Mat1f covered = cv::Mat1f::zeros(scaled(study_.size, 1 / pitch) + cv::Size(1, 1));
    cv::Mat1f shaded(covered.size());
    for (const Planned& stroke : planned_) {
      for (size_t i = 0; i < stroke.path.size(); ++i) {
        const cv::Point cell = stroke.path[i] / pitch;
        if (cell.inside({{}, covered.size()}))
          covered(cell) += stroke.width * taper_at(i, stroke.path) * step_ / (pitch * pitch);
      }
    }
    for (int i = 0; i < static_cast<int>(shaded.total()); ++i) {
      shaded(i) =
          wanted_at(cv::Point2f(cv::Point(i % shaded.cols, i / shaded.cols)) * pitch) > least_
              ? 1
              : 0.1F;
    }
    return blurred(covered, 1.5) / blurred(shaded, 1.5);
  }

  // Each stroke makes up for the paper that is left between it and its neighbours.
  [[nodiscard]] Strokes pressed_strokes() const {
    const float pitch = 2 * spacing_;
    const cv::Mat1f covered = coverage(pitch);
    Strokes strokes;
    strokes.reserve(planned_.size());
    for (const auto& [path, wanted, width] : planned_) {
      Stroke& stroke = strokes.emplace_back(Stroke{{}, hand_.medium.pigment, pass_.softness});
      stroke.points.reserve(path.size());
      for (size_t i = 0; i < path.size(); ++i) {
        const float share = std::max(sample(covered, path[i] / pitch), 0.6F * width_ / spacing_);
        stroke.points.push_back(pressed(hand_.medium, path[i], width,
                                        wanted[i] * taper_at(i, path) / share,
                                        hand_.medium.most_opacity));
      }
    }
    return strokes;
  }

  const Study& study_;
  const Hand& hand_;
  const Pass& pass_;
  int number_;
  const cv::Mat1f& density_;
  float spacing_;  // these four in pixels
  float width_;
  float step_;
  float cell_;   // of taken_
  float least_;  // wanted opacity that is worth a stroke
  cv::Mat1b taken_;
  Planned trail_;  // the stroke being tried, which keeps its room for the next
  std::vector<Planned> planned_;
};

}  // namespace

Strokes hatch(const Study& study, const Hand& hand, const Pass& pass, int number,
              const cv::Mat1f& density) {
  return Hatcher(study, hand, pass, number, density).run();
}

}  // namespace facesketch
