// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/train.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/estimate/synthesiser.h"
#include "core/estimate/wash.h"
#include "core/face/faces.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/training/fit_detail.h"
#include "core/training/fit_strokes.h"
#include "core/training/fit_wash.h"
#include "core/training/prototypes.h"
#include "core/training/registration.h"
#include "tests/core/cartoons.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

TrainOptions small(Method method, bool shareable = false) {
  TrainOptions options;
  options.method = method;
  options.shareable = shareable;
  options.parameters.patch = 8;
  options.parameters.clusters = 3;
  options.parameters.atoms = 12;
  return options;
}

// Random ovals in the standard frame, and what `draw` makes of them.
template <typename Draw>
ExampleSet examples_of(int count, const Draw& draw) {
  const cv::Mat1b all(Frame().size, 255);
  ExampleSet set{{}, 255};
  for (int i = 0; i < count; ++i) {
    const cv::Mat1b tone = resized(grey_of(cartoon_photo(i)), all.size());
    set.examples.push_back({{tone, all}, draw(tone, i), all.clone()});
  }
  return set;
}

// The least error of a picture that does not depend on the input: one level, or the training mean.
double error_of_a_constant(const cv::Mat1b& truth, const TrainingSet& set,
                           cv::Mat3b FramedPair::*side) {
  cv::Mat1f mean = cv::Mat1f::zeros(truth.size());
  for (const FramedPair& pair : set.pairs) cv::accumulate(grey_of(pair.*side), mean);
  return std::min(mean_difference(truth, cv::Mat1b(truth.size(), percentile(truth, 0.5))),
                  mean_difference(truth, cv::Mat1b(mean / static_cast<double>(set.pairs.size()))));
}

TEST(Train, EachPapersMethodDrawsANewFaceBetterThanAnyConstantPicture) {
  const TrainingSet set = cartoon_pairs(12);
  for (const Method method : {Method::kLiu2005, Method::kWang2011}) {
    const Model model = train(set, small(method));
    EXPECT_EQ(model.to_sketch.dictionaries.empty(), method == Method::kLiu2005);
    const auto share = [&](Direction direction, const cv::Mat3b& from, const cv::Mat3b& to,
                           auto side) {
      const cv::Mat1b made = synthesise_in_frame(Synthesiser(model, direction), from);
      return mean_difference(made, grey_of(to)) / error_of_a_constant(grey_of(to), set, side);
    };
    const cv::Mat3b photo = cartoon_photo(1);
    const cv::Mat3b sketch = cartoon_sketch(1);
    EXPECT_LT(share(Direction::kToSketch, photo, sketch, &FramedPair::sketch), 0.6)
        << static_cast<int>(method);
    EXPECT_LT(share(Direction::kToPhoto, sketch, photo, &FramedPair::photo), 0.6)
        << static_cast<int>(method);
  }
}

TEST(Train, TheSamePairsGiveTheSameFileOnAnyNumberOfThreads) {
  const ScratchFolder folder;
  for (const int threads : {1, 3}) {
    set_threads(threads);
    write_model(folder / std::to_string(threads),
                train(cartoon_pairs(8), small(Method::kBest, true)));
  }
  set_threads(0);
  EXPECT_TRUE(file_bytes(folder / "1") == file_bytes(folder / "3"));
}

// A portrait in the frame, and a drawing of it by an artist who presses harder in the shadows.
FramedPair portrait_pair(const std::filesystem::path& sample) {
  const cv::Mat3b picture = read_picture(sample);
  const Frame frame;
  const cv::Mat3b photo =
      warp(picture, transform_between(largest_face(picture).eyes, frame.eyes), frame.size);
  const cv::Mat1f grey = grey_of(photo);
  cv::Mat3b sketch;
  cv::cvtColor(cv::Mat1b(cv::Mat1f(235 * (grey + 20) / (blurred(grey, 8) + 20))), sketch,
               cv::COLOR_GRAY2RGB);
  return {photo, sketch, cv::Mat1b(frame.size, 255)};
}

// `best` draws only people, and cartoons are none.
TEST(Train, FromOnePairBestDrawsANewFaceBetterThanAnyConstantPicture) {
  const Model model =
      train({Frame(), {portrait_pair(astronaut_file())}, {}, {}}, small(Method::kBest));
  const FramedPair unseen = portrait_pair(hopper_file());
  const auto share = [&](Direction direction, const cv::Mat3b& from, const cv::Mat3b& to) {
    const cv::Rect face(62, 108, 76, 96);
    const cv::Mat1b made = synthesise_in_frame(Synthesiser(model, direction), from)(face);
    cv::Mat1f truth = grey_of(to)(face);
    // A drawing does not tell how light a face is, so only shapes are compared.
    truth += cv::mean(made)[0] - cv::mean(truth)[0];
    return mean_difference(cv::Mat1f(made), truth) /
           mean_difference(cv::Mat1f(face.size(), percentile(truth, 0.5)), truth);
  };
  EXPECT_LT(share(Direction::kToSketch, unseen.photo, unseen.sketch), 0.6);
  EXPECT_LT(share(Direction::kToPhoto, unseen.sketch, unseen.photo), 0.8);
}

TEST(Train, AShareableModelNeedsEightPairs) {
  EXPECT_TRUE(fails_with([] { train(cartoon_pairs(7), small(Method::kBest, true)); },
                         Fault::kUnsuited, {"shareable", "8", "7"}));
}

TEST(Wash, LearnsAPlantedToneCurve) {
  const auto curve = [](const cv::Mat1b& tone, int) { return cv::Mat1b(100 + tone * 0.75); };
  ExampleSet set = examples_of(5, curve);
  const Example unseen = set.examples.back();
  set.examples.pop_back();
  EXPECT_LT(mean_difference(cv::Mat1b(wash_of(fit_wash(set), unseen.input)), unseen.output), 1);
}

TEST(Registration, MovesAShiftedSketchBackOntoItsPhoto) {
  ExampleSets sets;
  sets.to_sketch = examples_of(8, [](const cv::Mat1b& tone, int i) {
    return i == 3 ? warp(tone, {1, 0, 3, 0, 1, -2}, tone.size()) : cv::Mat(tone.clone());
  });
  sets.to_photo = sets.to_sketch;
  const Example& example = sets.to_sketch.examples[3];
  const double before = mean_difference(example.output, example.input.tone);
  Model settings;
  settings.parameters = read_model({}).parameters;
  register_sketches(settings, sets, {});
  EXPECT_LT(mean_difference(example.output, example.input.tone), before / 3);
}

TEST(Strokes, FollowTheArtistsLineAndGrain) {
  const auto style_of = [](int width, int level, int grain) {
    const ExampleSet set = examples_of(2, [&](const cv::Mat1b& tone, int i) {
      cv::Mat1b sketch(tone.size());
      cv::RNG(i + 1).fill(sketch, cv::RNG::NORMAL, 200, grain);
      for (int y = 105; y < 200; y += 18) sketch.rowRange(y, y + width) = level;
      return sketch;
    });
    return fit_strokes(set, Frame());
  };
  const StrokeStyle plain = style_of(1, 120, 2);
  EXPECT_GT(style_of(3, 120, 2).line_weight, plain.line_weight + 0.3);
  EXPECT_GT(style_of(1, 10, 2).line_darkness, 1.3 * plain.line_darkness);
  EXPECT_GT(style_of(1, 120, 12).grain[2], 3 * plain.grain[2]);
}

TEST(Shareable, EveryPrototypePixelAveragesAtLeastEightFaces) {
  // Each face has one bright pixel in each cell, so a prototype shows how much any face weighs.
  const cv::Size frame{56, 56};
  for (const int faces : {8, 23, 200}) {
    Mapping mapping;
    mapping.features = cv::Mat1b::zeros(faces * frame.height, frame.width);
    for (int face = 0; face < faces; ++face) {
      for (int i = face; i < frame.area(); i += faces)
        mapping.features.ptr(face * frame.height)[i] = 240;
    }
    mapping.residuals = mapping.features.clone();
    average_into_prototypes(mapping, frame);
    for (const cv::Mat& stack : {mapping.features, mapping.residuals}) {
      EXPECT_LE(cv::norm(stack, cv::NORM_INF), 240 / kLeastFacesAveraged) << faces;
      EXPECT_NEAR(cv::mean(stack)[0], 240.0 / faces, 0.5) << faces;
    }
  }
}

TEST(Shareable, NoClusterOrAtomComesFromOneFaceAlone) {
  // Only one of the sitters has any marks.
  ExampleSet set = examples_of(9, [](const cv::Mat1b& tone, int) { return tone; });
  for (int i = 1; i < 9; ++i) set.examples[i].input.tone = 190;
  Model settings;
  settings.method = Method::kWang2011;
  settings.parameters = {6, 3, 8, 0.05, {}};
  for (const bool shareable : {false, true}) {
    settings.shareable = shareable;
    Mapping mapping;
    fit_detail(set, settings, mapping, {});
    double atoms = 0;
    for (const Dictionary& dictionary : mapping.dictionaries) atoms += cv::norm(dictionary.output);
    EXPECT_EQ(atoms == 0, shareable);
    EXPECT_EQ(cv::norm(mapping.centres, cv::NORM_INF) < 1, shareable);
  }
}

}  // namespace
}  // namespace facesketch
