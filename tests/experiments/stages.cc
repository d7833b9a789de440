// SPDX-License-Identifier: GPL-3.0-or-later
// Prints the seconds that each stage of a job takes, as "NAME<tab>SECONDS" lines.
//
//     stages sketch PHOTO RESULT
//     stages preview PHOTO
//     stages train PAIRS

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include <opencv2/imgproc.hpp>
#include "core/base/installation.h"
#include "core/convert/convert.h"
#include "core/convert/stage_cache.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/training/train.h"

namespace facesketch {
namespace {

// Adds up the time between one named moment and the next, under the earlier name.
class Stopwatch {
 public:
  void start(const std::string& stage) {
    const auto now = std::chrono::steady_clock::now();
    if (!stages_.empty())
      stages_[current_].second += std::chrono::duration<double>(now - since_).count();
    since_ = now;
    current_ = std::ranges::find(stages_, stage, &Stage::first) - stages_.begin();
    if (current_ == stages_.size()) stages_.emplace_back(stage, 0);
  }

  Progress progress() {
    return Progress([this](double, const std::string& stage) { start(stage); });
  }

  void print() {
    start("");
    for (const auto& [stage, seconds] : stages_) {
      if (!stage.empty()) std::printf("%s\t%.4f\n", stage.c_str(), seconds);
    }
  }

 private:
  using Stage = std::pair<std::string, double>;
  std::vector<Stage> stages_;
  size_t current_ = 0;
  std::chrono::steady_clock::time_point since_;
};

std::shared_ptr<const Synthesiser> starter() {
  return std::make_shared<Synthesiser>(read_model({}), Direction::kToSketch);
}

void sketch(const std::string& photo, const std::string& result, Stopwatch& watch) {
  watch.start("Loading the model");
  const auto synthesiser = starter();
  watch.start("Reading");
  const cv::Mat picture =
      convert({read_picture(photo)}, *synthesiser, {}, watch.progress()).picture(watch.progress());
  watch.start("Saving");
  write_picture(result, picture);
}

// What the dialog asks of the core when a slider moves, with the whole head in view.
void preview(const std::string& photo, Stopwatch& watch) {
  const cv::Mat3b picture = read_picture(photo);
  const auto synthesiser = starter();
  StageCache cache;
  ConvertOptions options;
  const auto input = std::make_shared<const Input>(Input{picture});
  const auto converted = [&](Quality quality) {
    return convert(input, *synthesiser, options, {}, cache.stages(), quality);
  };
  const Eyes eyes = converted(Quality::kDraft).eyes().at(0);
  const auto side = static_cast<float>(4.6 * eye_distance(eyes));
  const cv::Rect2f head(between(eyes) - cv::Point2f(side, side) / 2, cv::Size2f(side, side));
  const View view{cv::Rect(head) & cv::Rect({}, picture.size()), {440, 440}};
  const auto moved = [&](const std::string& slider, auto& value, auto to) {
    watch.start(slider);
    value = to;
    flatten(converted(Quality::kDraft).render(view));
  };
  moved("Detail", options.detail, 1.5);
  moved("Strokes", options.sketch.strokes, 0.8);
  moved("Line weight", options.sketch.line_weight, 1.5);
  moved("Darkness", options.sketch.darkness, 1.2);
  moved("Medium", options.sketch.medium, 2);
  moved("a Remove stroke", options.faces.touch_ups,
        std::vector<TouchUp>{{Brush::kRemove, side / 40, {head.tl(), between(eyes)}}});
  std::vector<TouchUp> strokes = options.faces.touch_ups;
  for (const auto& [name, brush] :
       {std::pair{"a Lighter stroke", Brush::kLighter}, {"a Hair stroke", Brush::kHair}}) {
    strokes.push_back({brush, side / 40, {head.tl(), between(eyes)}});
    moved(name, options.faces.touch_ups, strokes);
  }
  moved("Neighbours", options.tuning.neighbours, 20);
  watch.start("");

  cv::Mat3b drawing;
  cv::cvtColor(convert(*input, *synthesiser, {}).picture(), drawing, cv::COLOR_GRAY2RGB);
  const auto sketch = std::make_shared<const Input>(Input{drawing});
  const Synthesiser back(read_model({}), Direction::kToPhoto);
  for (const auto& [stage, skin] :
       {std::pair{"", cv::Vec3b(230, 190, 170)}, {"A photo's skin", {110, 70, 50}}}) {
    watch.start(stage);
    flatten(convert(sketch, back, {.photo = {.skin = skin}}, {}, cache.stages(), Quality::kDraft)
                .render(view));
  }
  watch.start("");
}

void training(const std::string& pairs, Stopwatch& watch) {
  const TrainingSet set = load_pairs(find_pairs({pairs}).pairs, false, watch.progress());
  train(set, {}, watch.progress());
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) {
  facesketch::start_program(argv[0]);
  const std::vector<std::string> words(argv + 1, argv + argc);
  facesketch::Stopwatch watch;
  if (words.size() == 3 && words[0] == "sketch") {
    facesketch::sketch(words[1], words[2], watch);
  } else if (words.size() == 2 && words[0] == "preview") {
    facesketch::preview(words[1], watch);
  } else if (words.size() == 2 && words[0] == "train") {
    facesketch::training(words[1], watch);
  } else {
    std::fputs("usage: stages sketch PHOTO RESULT | preview PHOTO | train PAIRS\n", stderr);
    return 2;
  }
  watch.print();
  return 0;
}
