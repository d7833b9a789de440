// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/hatching.h"

#include <span>
#include "core/base/opencv.h"
#include "core/base/vectorised.h"
#include "core/image/relief.h"
#include "core/marks/line.h"
#include "core/marks/orientation.h"
#include "core/marks/streamline.h"

namespace facesketch {

namespace {

// How one part is hatched. The first three are factors of the pass's own.
struct Manner {
  float length;
  float gap;
  float width;
  int strokes;       // in a bundle
  bool leans;        // as the hand does, so that bundles can be laid like bricks
  float obedience;   // see Course
  float wander;      // radians by which bundles differ
  float pinch;       // how far its strokes meet at their ends, as in a lock
  float variety;     // of the pressure, from stroke to stroke
  int carelessness;  // rounds of smoothing, by which it overshoots the edges of a tone
};

constexpr Manner kOnSkin{1.05F, 0.86F, 0.82F, 9, true, 0.35F, 0.07F, 0, 0.7F, 0};
constexpr Manner kOnCloth{1.9F, 1.45F, 1.05F, 8, true, 0.08F, 0.2F, 0.1F, 1.5F, 5};
constexpr Manner kOnFineCloth{1.2F, 1, 1, 8, true, 0.08F, 0.12F, 0, 1.1F, 0};
constexpr Manner kOnHair{2.6F, 0.95F, 0.8F, 4, false, 0.8F, 0.07F, 0.55F, 2.6F, 2};
constexpr Manner kOnShortHair{0.42F, 0.8F, 0.7F, 2, false, 0.6F, 0.2F, 0.3F, 2, 0};
constexpr Manner kAsBrushed{1.1F, 1, 0.9F, 5, false, 0.8F, 0.03F, 0, 1, 1};

// The opacity that a stroke would need if it covered all the paper around it.
float wanted_of(float density, const Pass& pass) {
  const float band = std::clamp(density - pass.from, 0.F, pass.to - pass.from);
  return band / (1 + band * (0.5F + band / 12));  // 1 - exp(-band), nearly
}

// 255 where a pass may have something to lay down. Some fine tones are darker than their cell.
cv::Mat1f reached_by(const Pass& pass, const cv::Mat1f& density, const cv::Mat1f& vignette) {
  constexpr float kOfItsStart = 0.7F;
  constexpr float kBare = 0.004F;
  return cv::Mat1b((density > kOfItsStart * pass.from + kBare) & (vignette > 0));
}

// The nearest value of a plane that covers the sheet. It is several times quicker than sampling.
template <typename Value>
class Lookup {
 public:
  Lookup(const cv::Mat_<Value>& plane, cv::Size sheet)
      : plane_(plane), scale_(static_cast<float>(plane.cols) / static_cast<float>(sheet.width)) {}

  Value operator()(cv::Point2f at) const {
    return plane_(std::clamp(static_cast<int>((at.y + 0.5F) * scale_), 0, plane_.rows - 1),
                  std::clamp(static_cast<int>((at.x + 0.5F) * scale_), 0, plane_.cols - 1));
  }

 private:
  const cv::Mat_<Value>& plane_;
  float scale_;
};

// What all the parts of one pass share.
struct Job {
  const Study& study;
  const Emphasis& emphasis;
  const Hand& hand;
  const Pass& pass;
  int number;
  const cv::Mat1f& density;
  cv::Mat1f reached = reached_by(pass, study.on_grid(density), emphasis.vignette);
  Lookup<float> density_at{density, study.size};
  Lookup<float> vignette_at{emphasis.vignette, study.size};
  float gap = pass.spacing * study.point * hand.breadth * std::sqrt(hand.line_weight);
  float width = pass.width * study.point * hand.breadth * hand.line_weight;

  // Where the drawing trails off its strokes drop out one by one, each at its own `chance`.
  [[nodiscard]] float lasting(cv::Point2f at, float chance) const {
    constexpr float kTaper = 0.22F;
    const float first = chance * (1 - kTaper);
    return smoothstep(first, first + kTaper, vignette_at(at));
  }

  // A pen cannot make a faint line, only fewer. `rank` says how soon this one gives up.
  void add(std::span<const cv::Point2f> path, const std::vector<float>& loads, float usual,
           float rank, Strokes& strokes) const {
    constexpr float kFaintest = 0.015F;
    constexpr float kThinnest = 0.42F;
    constexpr float kSparsest = 0.25F;
    constexpr float kAtTheEnds = 0.55F;
    const Medium& medium = hand.medium;
    const bool pen = medium.swell == 1;
    const float least = pen ? kThinnest * std::lerp(kSparsest, 1.F, rank) : kFaintest;
    // Dashes on the skin read as stubble.
    for (const cv::Range run :
         runs_where(path.size(), pen ? 4 : 3, [&](int i) { return loads[i] > least; })) {
      Stroke& stroke = strokes.emplace_back(Stroke{{}, medium.pigment, pass.softness});
      stroke.points.reserve(run.size());
      for (int i = run.start; i < run.end; ++i) {
        const bool end = i == run.start || i + 1 == run.end;
        const float load =
            (pen ? std::max(loads[i], kThinnest) : loads[i]) * (end ? kAtTheEnds : 1);
        stroke.points.push_back(pressed(medium, path[i], usual, load, medium.most_opacity));
      }
    }
  }
};

// Bundles overlap, and share each place by their priorities, which mostly gives it to one.
class Bundles {
 public:
  Bundles(const Job& job, const Manner& manner, cv::Mat1f share, cv::Mat2f field)
      : job_(job),
        study_(job.study),
        manner_(manner),
        share_(std::move(share)),
        field_(std::move(field)),
        freedom_(job.hand.medium.unevenness > 0 ? job.hand.looseness : 0),
        gap_(job.gap *
             std::lerp(1.F, manner.gap, manner.gap > 1 ? std::min(freedom_, kMostFreedom) : 1)),
        step_(std::max(3.F, 0.5F * job.pass.spacing) * study_.point * job.hand.breadth *
              (manner.carelessness > 1 ? kCarelessStep : 1)),
        length_(job.pass.length * manner.length * study_.point *
                (kTightLength + kLooseLength * job.hand.looseness)),
        pitch_(kClaimPitch * std::max(gap_, step_)),
        near_(gap_ * static_cast<float>(manner.strokes) / 2),
        reach_(near_ + kLongestHalf * length_) {}

  void add_to(Strokes& strokes, int purpose) {
    constexpr float kBrick = 0.55F;   // of a bundle's length and breadth
    constexpr float kOverlap = 4.5F;  // of those that lie every way
    const float breadth = 2 * near_;
    const cv::Mat1b wanted = job_.reached.mul(share_) > 25;
    if (cv::countNonZero(wanted) == 0) return;
    cv::integral(wanted & 1, wanted_counts_);
    // Every seed within reach is visited, or a change far away would add bundles here.
    const int margin = cvCeil(reach_ + 3 * study_.cell());
    const cv::Rect box =
        box_where(study_, wanted, 0) + cv::Size(margin, margin) * 2 - cv::Point(margin, margin);
    claims_ = cv::Mat1f::zeros(scaled(study_.size, 1 / pitch_) + cv::Size(2, 2));
    const float side = std::sqrt(length_ * breadth / kOverlap);
    for_seeds(box, manner_.leans ? cv::Size2f(length_, breadth) * kBrick : cv::Size2f(side, side),
              manner_.leans ? job_.hand.angle + job_.pass.turn : 0, 100 * job_.number + purpose,
              [this](cv::Point2f seed, cv::RNG& random) { plan_bundle(seed, random); });
    for (const Planned& stroke : planned_) press(stroke, strokes);
  }

 private:
  struct Planned {
    size_t first;  // of its points
    size_t count;
    float pressure;
    float chance;
    float rank;
  };

  // Whether any stroke is wanted within so many pixels each way.
  [[nodiscard]] bool is_wanted(cv::Point2f at, float within) const {
    const float cells = 1 / study_.cell();
    const cv::Point2f half = cv::Point2f(1, 1) * (within * cells + 1.5F);
    const cv::Point2f cell = at * cells;
    const cv::Rect box = cv::Rect(cell - half, cell + half) & cv::Rect({}, study_.grid);
    return wanted_counts_(box.tl()) + wanted_counts_(box.br()) >
           wanted_counts_(box.y, box.br().x) + wanted_counts_(box.br().y, box.x);
  }

  void claim(cv::Point2f at, float amount) {
    const cv::Point2f place = at * (1 / pitch_);
    const cv::Point cell(static_cast<int>(place.x), static_cast<int>(place.y));
    if (place.x < 0 || place.y < 0 || cell.x >= claims_.cols - 1 || cell.y >= claims_.rows - 1)
      return;
    const cv::Point2f within = place - cv::Point2f(cell);
    for (const int down : {0, 1}) {
      const float part = amount * (down == 1 ? within.y : 1 - within.y);
      claims_(cell.y + down, cell.x) += part * (1 - within.x);
      claims_(cell.y + down, cell.x + 1) += part * within.x;
    }
  }

  FACESKETCH_VECTORISED void plan_bundle(cv::Point2f seed, cv::RNG& random) {
    constexpr float kPriorities = 3;  // as a logarithm
    constexpr float kStagger = 0.1F;  // of the length, at each end
    constexpr float kRamp = 0.2F;     // likewise, over which its priority rises
    constexpr size_t kRunOn = 3;      // points
    // Shares of the length, the wander, the unevenness and the chance.
    constexpr float kUsualLength = 1.1F;
    constexpr float kLengthVaries = 0.2F;
    constexpr float kUsualBow = 0.3F;
    constexpr float kBowVaries = 0.7F;
    constexpr float kPressureVaries = 0.4F;
    constexpr float kOwnChance = 0.7F;
    constexpr float kBelly = 0.3F;  // of the pinch, by which its middle swells
    constexpr float kLeastFreedom = 0.3F;
    constexpr float kLightest = 0.1F;
    if (!is_wanted(seed, reach_)) return;
    const auto within = [&](float reach) { return random.uniform(-1.F, 1.F) * reach; };
    const int steps =
        std::max(2, cvRound(length_ * (kUsualLength + within(kLengthVaries)) / step_ / 2));
    const float wander = manner_.wander * freedom_;
    const float skew = within(wander);
    const float bow = wander * (kUsualBow + within(kBowVaries)) / static_cast<float>(steps);
    const Path spine =
        streamline(study_, field_, seed, {step_, steps, manner_.obedience, skew, bow});
    // Only the part that can show is planned.
    const auto shows = [this](cv::Point2f at) { return is_wanted(at, near_); };
    const size_t begin = std::ranges::find_if(spine, shows) - spine.begin();
    if (begin == spine.size()) return;
    const size_t end = spine.rend() - std::find_if(spine.rbegin(), spine.rend(), shows);
    sides_.clear();
    for (size_t i = 0; i < spine.size(); ++i) {
      const float from_middle = 2 * share_along(i, spine.size()) - 1;
      sides_.push_back(turned_right(tangent_of(spine, i)) *
                       (gap_ * (1 + manner_.pinch * (kBelly - from_middle * from_middle))));
    }
    const float priority =
        std::exp(random.uniform(0.F, kPriorities) * (1 + job_.hand.medium.swell));
    const float unevenness = job_.hand.medium.unevenness * manner_.variety * job_.hand.texture;
    const float pressure = 1 + within(kPressureVaries * unevenness * freedom_);
    const float chance = random.uniform(0.F, 1.F);
    const float slant = within(kStagger);
    const float area = step_ * gap_ / (pitch_ * pitch_);
    for (int n = 0; n < manner_.strokes; ++n) {
      const float across = share_along(n, manner_.strokes) - 0.5F;
      const float offset = across * static_cast<float>(manner_.strokes - 1) + within(2 * wander);
      const float drift = within(3 * wander);
      const auto trimmed = [&](float by) {
        const float share =
            std::max(0.F, kStagger / 2 + by + within(kStagger) * std::max(freedom_, kLeastFreedom));
        return std::min(steps - 1, cvRound(share * static_cast<float>(spine.size())));
      };
      const size_t first = trimmed(slant * across);
      const size_t count = spine.size() - trimmed(-slant * across) - first;
      Planned planned{points_.size(), 0, pressure * std::max(kLightest, 1 + within(unevenness)),
                      std::lerp(chance, random.uniform(0.F, 1.F), kOwnChance),
                      kRanks[n % kRanks.size()]};
      const float each = 1 / static_cast<float>(count);
      const size_t last = std::min(first + count, end + kRunOn);
      for (size_t i = std::max(first + kRunOn, begin) - kRunOn; i < last; ++i, ++planned.count) {
        const float t = (static_cast<float>(i - first) + 0.5F) * each;
        points_.push_back(spine[i] + sides_[i] * (offset + drift * (t - 0.5F)));
        priorities_.push_back(priority * std::min(1.F, std::min(t, 1 - t) * (1 / kRamp)));
        claim(points_.back(), priorities_.back() * area);
      }
      if (planned.count > 0) planned_.push_back(planned);
    }
  }

  // Each stroke makes up for the paper that is left between it and its neighbours.
  FACESKETCH_VECTORISED void press(const Planned& stroke, Strokes& strokes) {
    constexpr float kLeastShare = 0.09F;
    constexpr float kMostShare = 1.35F;
    constexpr float kMakeUp = 1.08F;  // for those that are dropped, and for tapers
    const float width = job_.width * manner_.width;
    const std::span points(&points_[stroke.first], stroke.count);
    shares_.resize(stroke.count);
    for (size_t i = 0; i < stroke.count; ++i) {
      const float all = sample(claims_, points[i] * (1 / pitch_)) + 1e-6F;
      shares_[i] = std::min(priorities_[stroke.first + i] / all, kMostShare);
    }
    if (std::ranges::max(shares_) < 3 * kLeastShare) return;
    smooth(shares_, 2);
    loads_.assign(stroke.count, 0);
    const Lookup<float> share_at(share_, study_.size);
    const cv::Rect2f shown = study_.shown;
    for (size_t i = 0; i < stroke.count; ++i) {
      if (shares_[i] >= kLeastShare && shown.contains(points[i]))
        loads_[i] = wanted_of(job_.density_at(points[i]), job_.pass) * share_at(points[i]);
    }
    smooth(loads_, cvRound(static_cast<float>(manner_.carelessness) * freedom_));
    const float gain = kMakeUp * stroke.pressure * gap_ / width;
    for (size_t i = 0; i < stroke.count; ++i)
      loads_[i] *= gain * shares_[i] * job_.lasting(points[i], stroke.chance);
    job_.add(points, loads_, width, stroke.rank, strokes);
  }

  static constexpr float kMostFreedom = 1.5F;  // that widens the gaps
  static constexpr float kCarelessStep = 1.5F;
  static constexpr float kTightLength = 0.7F;
  static constexpr float kLooseLength = 0.3F;   // more, at the usual looseness
  static constexpr float kClaimPitch = 1.15F;   // gaps or steps
  static constexpr float kLongestHalf = 0.55F;  // of the length, that can still show
  // Every other stroke gives up first, and then every other of the rest.
  static constexpr std::array kRanks = {0.F, 0.7F, 0.35F, 1.F};

  const Job& job_;
  const Study& study_;
  const Manner& manner_;
  cv::Mat1f share_;
  cv::Mat2f field_;
  float freedom_;
  float gap_;  // these four in pixels
  float step_;
  float length_;
  float pitch_;              // of claims_
  float near_;               // how far a bundle reaches from its spine
  float reach_;              // and from its seed
  cv::Mat1i wanted_counts_;  // an integral image
  cv::Mat1f claims_;
  Path sides_;
  Path points_;
  std::vector<float> priorities_;  // of those
  std::vector<float> shares_;      // these two of the stroke that is being pressed
  std::vector<float> loads_;
  std::vector<Planned> planned_;
};

// Open loops, which also break the edge of the hair.
void add_curls(const Job& job, const cv::Mat1f& share, Strokes& strokes) {
  constexpr float kPitch = 2.5F;  // gaps
  constexpr float kSmallest = 0.6F;
  constexpr float kLargest = 1.9F;
  constexpr int kPoints = 11;
  constexpr float kWholeTurn = 7.F;   // radians, and a little more
  constexpr float kMostDrift = 2.5F;  // radii
  constexpr float kLightest = 0.6F;
  constexpr float kHeaviest = 1.4F;
  constexpr float kAtTheEnds = 0.4F;
  const Study& study = job.study;
  const cv::Mat1f wanted = job.reached.mul(share);
  const float pitch = kPitch * job.gap;
  const float width = kOnHair.width * job.width;
  for_seeds(box_where(study, wanted, 25), {pitch, pitch}, 0, 100 * job.number + 9,
            [&](cv::Point2f seed, cv::RNG& random) {
              if (study.at(wanted, seed) < 10) return;
              const float radius = job.gap * random.uniform(kSmallest, kLargest);
              const float start = random.uniform(0.F, kWholeTurn);
              const float sweep =
                  random.uniform(kWholeTurn / 2, kWholeTurn) * (random(2) == 0 ? 1 : -1);
              const cv::Point2f drift =
                  halved(study.at(study.flow, seed)) * (radius * random.uniform(0.F, kMostDrift));
              const float usual = wanted_of(job.density_at(seed), job.pass);
              const float pressure = random.uniform(kLightest, kHeaviest) * study.at(share, seed) *
                                     job.lasting(seed, random.uniform(0.F, 1.F)) * pitch * pitch /
                                     (width * radius * std::abs(sweep));
              Path path;
              std::vector<float> loads;
              for (int i = 0; i < kPoints; ++i) {
                const float t = share_along(i, kPoints);
                path.push_back(seed + at_angle(start + sweep * t) * radius + drift * (t - 0.5F));
                const float own = wanted_of(job.density_at(path.back()), job.pass);
                loads.push_back(pressure * std::lerp(own, usual, 0.5F) * (kAtTheEnds + taper(t)));
              }
              job.add(path, loads, width, random.uniform(0.F, 1.F), strokes);
            });
}

// The hand's lean swings on a slope, as a line drawn on a ball does.
cv::Mat2f over_the_form(const Grounds& grounds, cv::Point2f lean) {
  constexpr float kSwing = 2;
  constexpr float kMostSwing = 0.55F;
  return for_pixels<cv::Vec2f>(
      [&](float across, float down) {
        const float swing = std::clamp(lean.dot({across, down}) / kSwing, -kMostSwing, kMostSwing);
        return doubled(lean + turned_right(lean) * swing);
      },
      grounds.slopes[0], grounds.slopes[1]);
}

}  // namespace

Grounds grounds_of(const Study& study, const Emphasis& emphasis, Technique technique) {
  // Lengths of an orientation.
  constexpr Ramp kBrushed{0.2F, 0.6F};
  constexpr Ramp kRinglet{0.15F, 0.36F};
  const cv::Mat1f brushed = for_pixels(
      [=](const cv::Vec2f& way) { return kBrushed(std::sqrt(way.dot(way))); }, emphasis.direction);
  const cv::Mat1f curly = study.hair.mul(study.curl).mul(1 - brushed);
  // Where the photo shows single ringlets, they are followed.
  const cv::Mat1f ringlets = for_pixels(
      [=](float share, const cv::Vec2f& way) { return share * kRinglet(std::sqrt(way.dot(way))); },
      curly, study.flow);
  const cv::Mat1f skin = study.skin * (technique == Technique::kHatching ? 1 : 0);
  const cv::Mat1f cloth = study.cloth * (technique == Technique::kGlazes ? 0 : 1);
  const cv::Mat1f careful = cloth.mul(emphasis.care());
  return {.skin = skin.mul(1 - brushed),
          .cloth = cv::Mat1f(cloth - careful).mul(1 - brushed),
          .fine_cloth = careful.mul(1 - brushed),
          .brushed = cv::Mat1f(skin + cloth).mul(brushed),
          .hair = study.hair - curly,
          .short_hair = study.short_hair + ringlets,
          .curls = curly - ringlets,
          .combing = combing_of(study, emphasis),
          .slopes = slopes_of(study.relief)};
}

Strokes hatch(const Study& study, const Emphasis& emphasis, const Grounds& grounds,
              const Hand& hand, const Pass& pass, int number, const cv::Mat1f& density) {
  const Job job{study, emphasis, hand, pass, number, density};
  const cv::Point2f lean = at_angle(hand.angle + pass.turn);
  const cv::Mat2f leaning(1, 1, doubled(lean));
  Strokes strokes;
  Bundles(job, kOnSkin, grounds.skin, over_the_form(grounds, lean)).add_to(strokes, 0);
  Bundles(job, kOnCloth, grounds.cloth, leaning).add_to(strokes, 1);
  Bundles(job, kOnFineCloth, grounds.fine_cloth, leaning).add_to(strokes, 5);
  Bundles(job, kAsBrushed, grounds.brushed, grounds.combing).add_to(strokes, 2);
  Bundles(job, kOnHair, grounds.hair, grounds.combing).add_to(strokes, 3);
  Bundles(job, kOnShortHair, grounds.short_hair, grounds.combing).add_to(strokes, 4);
  add_curls(job, grounds.curls, strokes);
  return strokes;
}

}  // namespace facesketch
