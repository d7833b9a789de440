// SPDX-License-Identifier: GPL-3.0-or-later
// Seeded property tests: whatever size and options are allowed give a sound result.
#include <cmath>
#include <opencv2/core.hpp>
#include <span>

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/training/train.h"
#include "tests/core/cartoons.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

// The ends of a range come up as often as its inside.
void randomise(const OptionTable& table, cv::RNG& random) {
  for (const Option& option : table) {
    if (random(3) == 0) continue;
    const auto [least, most] = option.valid;
    const double number = least + (most - least) * std::clamp(random.uniform(-0.5, 1.5), 0.0, 1.0);
    if (option.kind() == OptionKind::kFlag) option.set(random(2) == 0);
    if (option.kind() == OptionKind::kInteger) option.set(std::round(number));
    if (option.kind() == OptionKind::kNumber) option.set(number);
    if (option.text == TextKind::kColour) option.set_text(format("#%06x", random(1 << 24)));
    if (option.kind() == OptionKind::kChoice) {
      option.set_text(option.choices[random(option.choices.size())].name);
    }
  }
}

// Anywhere in the picture, at any angle.
Eyes random_eyes(cv::Size size, cv::RNG& random) {
  const auto point = [&] {
    return cv::Point2f(cv::Point{random.uniform(0, size.width), random.uniform(0, size.height)});
  };
  Eyes eyes;
  while (eye_distance(eyes) < 3) eyes = {point(), point()};
  return eyes;
}

// Added up without clipping, the layers stay in range and give the flattened picture.
void expect_sound(Layers layers, cv::Size size) {
  if (layers.back().kind.blend == Blend::kErase) layers.pop_back();
  ASSERT_EQ(layers[0].pixels.size(), size);
  cv::Mat sum;
  as_files(layers)[0].pixels.convertTo(sum, CV_16S);
  for (const auto& [kind, layer] : as_files(layers)) {
    ASSERT_EQ(layer.size(), size);
    if (kind.group != nullptr || std::string_view(kind.name) == kInitialLayer.name) continue;
    cv::Mat change;
    layer.convertTo(change, CV_16S, 1, -kNeutral);
    cv::merge(std::vector(sum.channels() / change.channels(), change), change);
    sum += change;
    EXPECT_TRUE(cv::checkRange(sum, true, nullptr, 0, 256));
  }
  cv::Mat flat;
  flatten(layers).convertTo(flat, CV_16S);
  EXPECT_EQ(mean_difference(flat, sum), 0);
}

void convert_at_random(const Model& model, cv::RNG& random) {
  static const cv::Mat3b portrait = read_picture(hopper_file());
  const auto side = [&] { return cvRound(8 * std::pow(40, random.uniform(0.0, 1.0))); };
  ConvertOptions options;
  randomise(option_table(options), random);
  options.page = {};
  options.sketch.pen_width = 0;                              // which watercolour refuses
  if (options.sketch.paper) options.sketch.pigment.reset();  // two alike are refused too
  if (!model.preset().isolates_subject) options.photo = {.colour = options.photo.colour};
  options.tuning.overlap %= model.parameters.patch;
  cv::Size size{side(), side()};
  if (options.faces.aligned) {
    size.width = std::max(size.width, 16);  // or the eyes would be too close
    size.height = cvRound(size.width / model.frame.size.aspectRatio());
  } else {
    options.faces.eyes = {random_eyes(size, random)};
  }
  options.faces.face = std::min(options.faces.face, 1);
  const Direction direction = random(2) == 0 ? Direction::kToSketch : Direction::kToPhoto;
  SCOPED_TRACE(testing::Message() << model.name << " " << size << " "
                                  << options_text(option_table(options, direction)));
  expect_sound(convert({resized(portrait, size)}, Synthesiser(model, direction), options).render(),
               size);
}

TEST(AnyInput, AnySizeAndOptionsGiveLayersOfThatSizeThatAddUp) {
  cv::RNG random(1);
  for (const std::string method : {"best", "liu2005", "wang2011"}) {
    const Model model = read_model(source_file("tests/fixtures/version1/" + method + ".fsm"));
    for (int i = 0; i < (method == "best" ? 40 : 10); ++i) convert_at_random(model, random);
  }
}

// The reader refuses any number that is not finite or is out of range.
TEST(AnyInput, AnyTrainingOptionsGiveAModelThatIsReadBackAndDraws) {
  const ScratchFolder folder;
  cv::RNG random(2);
  for (int i = 0; i < 5; ++i) {
    TrainOptions options;
    randomise(option_table(options), random);
    // Large dictionaries would take seconds to learn.
    options.parameters.clusters = std::clamp(options.parameters.clusters, 1, 3);
    options.parameters.atoms = std::clamp(options.parameters.atoms, 1, 8);
    if (options.method != Method::kLiu2005)
      options.parameters.patch = std::clamp(options.parameters.patch, 4, 6);
    options.parameters.tuning.overlap %= std::max(options.parameters.patch, 4);
    SCOPED_TRACE(options_text(option_table(options)));
    TrainingSet set{{cartoon_photo(0).size(), {{18, 30}, {30, 30}}}, {}, {}, {}};
    for (int person = options.shareable ? 8 : random.uniform(1, 4); person > 0; --person) {
      set.pairs.push_back(
          {cartoon_photo(person), cartoon_sketch(person), cv::Mat1b(set.frame.size, 255)});
    }
    write_model(folder / "model.fsm", train(set, options));
    convert_at_random(read_model(folder / "model.fsm"), random);
  }
}

}  // namespace
}  // namespace facesketch
