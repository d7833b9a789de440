// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/core/cartoons.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/training/train.h"

namespace facesketch {
namespace {

const Frame kFrame{{48, 60}, {{17.6F, 29.6F}, {29.6F, 29.6F}}};

cv::Mat3b draw(int person, bool sketch) {
  cv::RNG random(person * 7919 + 1);
  cv::RNG hand(person + 1);
  cv::Mat3b picture(250, 200, cv::Vec3b::all(sketch ? 250 : 190));
  for (int mark = 0; mark < 14; ++mark) {
    const cv::Point2f centre{random.uniform(50.F, 150.F), random.uniform(80.F, 210.F)};
    const cv::Size2f size{random.uniform(20.F, 60.F), random.uniform(6.F, 14.F)};
    cv::RotatedRect oval(centre, size, random.uniform(0.F, 180.F));
    if (sketch) {
      oval.center += cv::Point2f{hand.uniform(-1.F, 1.F), hand.uniform(-1.F, 1.F)};
      cv::ellipse(picture, oval, cv::Scalar::all(170), cv::FILLED);
    }
    cv::ellipse(picture, oval, cv::Scalar::all(60), sketch ? 2 : cv::FILLED);
  }
  return resized(picture, kFrame.size);
}

}  // namespace

cv::Mat3b cartoon_photo(int person) { return draw(person, false); }
cv::Mat3b cartoon_sketch(int person) { return draw(person, true); }

TrainingSet cartoon_pairs(int pairs) {
  TrainingSet set;
  set.frame = kFrame;
  for (int i = 1000; i < 1000 + pairs; ++i) {
    set.pairs.push_back({cartoon_photo(i), cartoon_sketch(i), cv::Mat1b(kFrame.size, 255)});
  }
  return set;
}

Model cartoon_model(int pairs, bool shareable) {
  TrainOptions options;
  options.method = Method::kLiu2005;
  options.shareable = shareable;
  options.parameters.patch = 6;
  options.parameters.clusters = 2;
  Model model = train(cartoon_pairs(pairs), options);
  model.name = "cartoons";
  model.checksum = std::to_string(pairs) + (shareable ? "s" : "");
  return model;
}

}  // namespace facesketch
