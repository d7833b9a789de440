// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/dictionary_learning.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

namespace facesketch {
namespace {

TEST(DictionaryLearning, RecoversPlantedAtoms) {
  cv::RNG random(1);
  cv::Mat1f planted(16, 40);
  random.fill(planted, cv::RNG::NORMAL, 0, 1);
  for (int i = 0; i < planted.rows; ++i) cv::normalize(planted.row(i), planted.row(i));
  cv::Mat1f signals(1200, planted.cols);
  random.fill(signals, cv::RNG::NORMAL, 0, 0.01);
  for (int i = 0; i < signals.rows; ++i) {
    for (int k = 0; k < 3; ++k) {
      const int atom = random.uniform(0, planted.rows);
      signals.row(i) += planted.row(atom) * random.gaussian(1);
    }
  }
  const cv::Mat1f agreement = planted * learn_dictionary(signals, planted.rows, 0.4, 40).t();
  for (int i = 0; i < planted.rows; ++i)
    EXPECT_GT(cv::norm(agreement.row(i), cv::NORM_INF), 0.99) << i;
}

TEST(DictionaryLearning, LeavesAtomsEmptyWhenThereAreFewerSignals) {
  const cv::Mat1f atoms = learn_dictionary(cv::Mat1f::eye(2, 5) * 3, 4, 0.05, 5);
  EXPECT_LT(cv::norm(atoms.rowRange(0, 2), cv::Mat1f::eye(2, 5)), 1e-5);
  EXPECT_TRUE(cv::checkRange(atoms));
}

}  // namespace
}  // namespace facesketch
