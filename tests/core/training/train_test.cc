// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/train.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/model/model_file.h"
#include "core/synthesis/filters.h"
#include "core/synthesis/synthesiser.h"
#include "core/synthesis/wash.h"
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
  options.patch = 8;
  options.clusters = 3;
  options.atoms = 12;
  return options;
}

// Random ovals in the standard frame, and what `draw` makes of them.
template <typename Draw>
Lesson lesson_of(int count, const Draw& draw) {
  const cv::Mat1b all(Frame().size, 255);
  Lesson lesson{{}, 255};
  for (int i = 0; i < count; ++i) {
    const cv::Mat1b tone = resized(grey_of(cartoon_photo(i)), all.size());
    lesson.examples.push_back({{tone, all}, draw(tone, i), all.clone()});
  }
  return lesson;
}

TEST(Train, EachMethodDrawsANewFaceMoreLikeTheArtistThanThePhotoIs) {
  const cv::Mat1b truth = grey_of(cartoon_sketch(1));
  for (const Method method : {Method::kLiu2005, Method::kWang2011}) {
    const Model model = train(cartoon_pairs(12), small(method));
    EXPECT_EQ(model.to_sketch.dictionaries.empty(), method == Method::kLiu2005);
    const auto error = [&](Direction direction, const cv::Mat3b& from, const cv::Mat3b& to) {
      return mean_difference(synthesise_in_frame(Synthesiser(model, direction), from), grey_of(to));
    };
    const double unchanged = mean_difference(grey_of(cartoon_photo(1)), truth);
    EXPECT_LT(error(Direction::kToSketch, cartoon_photo(1), cartoon_sketch(1)), unchanged / 4);
    EXPECT_LT(error(Direction::kToPhoto, cartoon_sketch(1), cartoon_photo(1)), unchanged / 4);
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

TEST(Train, OnePairIsEnoughButNotForAShareableModel) {
  const Synthesiser synthesiser(train(cartoon_pairs(1), small(Method::kBest)),
                                Direction::kToSketch);
  const cv::Mat1b drawing = synthesise_in_frame(synthesiser, cartoon_photo(1));
  EXPECT_LT(mean_difference(drawing, grey_of(cartoon_sketch(1))), 20);
  EXPECT_TRUE(fails_with([] { train(cartoon_pairs(7), small(Method::kBest, true)); },
                         Fault::kUnsuited, {"shareable", "8", "7"}));
}

TEST(Wash, LearnsAPlantedToneCurve) {
  const auto curve = [](const cv::Mat1b& tone, int) { return cv::Mat1b(100 + tone * 0.75); };
  Lesson lesson = lesson_of(5, curve);
  const Example unseen = lesson.examples.back();
  lesson.examples.pop_back();
  Mapping mapping;
  mapping.wash = fit_wash(lesson);
  EXPECT_LT(mean_difference(cv::Mat1b(wash_of(mapping, unseen.input)), unseen.output), 1);
}

TEST(Registration, MovesAShiftedSketchBackOntoItsPhoto) {
  Lessons lessons;
  lessons.to_sketch = lesson_of(8, [](const cv::Mat1b& tone, int i) {
    return i == 3 ? warp(tone, {1, 0, 3, 0, 1, -2}, tone.size()) : cv::Mat(tone.clone());
  });
  lessons.to_photo = lessons.to_sketch;
  const Example& example = lessons.to_sketch.examples[3];
  const double before = mean_difference(example.output, example.input.tone);
  Model settings;
  settings.parameters = read_model({}).parameters;
  register_sketches(settings, lessons, {});
  EXPECT_LT(mean_difference(example.output, example.input.tone), before / 3);
}

TEST(Strokes, FollowTheArtistsLineAndGrain) {
  const auto style_of = [](int width, int level, int grain) {
    const Lesson lesson = lesson_of(2, [&](const cv::Mat1b& tone, int i) {
      cv::Mat1b sketch(tone.size());
      cv::RNG(i + 1).fill(sketch, cv::RNG::NORMAL, 200, grain);
      for (int y = 105; y < 200; y += 18) sketch.rowRange(y, y + width) = level;
      return sketch;
    });
    return fit_strokes(lesson, Frame());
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
  Lesson lesson = lesson_of(9, [](const cv::Mat1b& tone, int) { return tone; });
  for (int i = 1; i < 9; ++i) lesson.examples[i].input.tone = 190;
  Model settings;
  settings.method = Method::kWang2011;
  settings.parameters = {6, 3, 8, 0.05, {}};
  for (const bool shareable : {false, true}) {
    settings.shareable = shareable;
    Mapping mapping;
    fit_detail(lesson, settings, mapping, {});
    double atoms = 0;
    for (const Dictionary& dictionary : mapping.dictionaries) atoms += cv::norm(dictionary.output);
    EXPECT_EQ(atoms == 0, shareable);
    EXPECT_EQ(cv::norm(mapping.centres, cv::NORM_INF) < 1, shareable);
  }
}

}  // namespace
}  // namespace facesketch
