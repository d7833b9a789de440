// SPDX-License-Identifier: GPL-3.0-or-later
#include <cmath>
#include <random>
#include <set>

#include "core/convert/convert_options.h"
#include "core/training/train_options.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

ConvertOptions parsed(const std::string& text) {
  ConvertOptions options;
  parse_options(option_table(options), text);
  return options;
}

testing::AssertionResult refused(const std::string& text,
                                 std::initializer_list<std::string> words) {
  return fails_with([&] { parsed(text); }, Fault::kUsage, words);
}

TEST(Options, NoTextMeansTheDefaults) {
  EXPECT_EQ(parsed(""), ConvertOptions());
  EXPECT_EQ(parsed(" \n"), ConvertOptions());
  ConvertOptions options;
  EXPECT_EQ(options_text(option_table(options)), "");
}

TEST(Options, EachKindIsRead) {
  const ConvertOptions expected{.detail = 1.5,
                                .sketch = {.background = Background::kDrawn},
                                .photo = {.colour = true},
                                .faces = {.face = 2,
                                          .left_out = {1, 3, 4},
                                          .eyes = {Eyes{{-1, 2.5}, {30, 4}}, Eyes{{5, 6}, {7, 8}}}},
                                .tuning = {.search = NeighbourSearch::kCluster}};
  EXPECT_EQ(parsed("--detail 1.5 --background=drawn --colour --eyes '-1, 2.5, 30, 4' --face 2 "
                   "--leave-out 1,3 --leave-out 4 --eyes 5,6,7,8 --search cluster --overlap -1"),
            expected);
}

TEST(Options, ARefusalNamesTheOptionTheValueAndTheRule) {
  EXPECT_TRUE(refused("--detail 3.5", {"detail", "3.5", "from 0 to 3"}));
  EXPECT_TRUE(refused("--detail nan", {"detail", "nan"}));
  EXPECT_TRUE(refused("--detail 1x", {"detail", "1x"}));
  EXPECT_TRUE(refused("--detail ''", {"detail"}));
  EXPECT_TRUE(refused("--detail 1,5", {"detail", "1,5", "decimal point"}));
  EXPECT_TRUE(refused("--face 1.5", {"face", "1.5", "whole number"}));
  EXPECT_TRUE(refused("--leave-out 2,x", {"leave-out", "x", "whole number"}));
  EXPECT_TRUE(refused("--face 1e99", {"face", "whole number"}));
  EXPECT_TRUE(refused("--background white", {"background", "white", "paper, drawn, transparent"}));
  for (const char* eyes : {"1,2,3", "1,2,3,4,5", "1,2,,4", "5,5,5,5", "1,2,3,inf", "1,2,3,nan"}) {
    EXPECT_TRUE(refused(std::string("--eyes ") + eyes, {"eyes", eyes, "X1,Y1,X2,Y2"}));
  }
}

TEST(Options, MalformedTextIsRefused) {
  EXPECT_TRUE(refused("--detial 1", {"--detial"}));
  EXPECT_TRUE(refused("--detail", {"--detail"}));
  EXPECT_TRUE(refused("detail 1", {"detail", "not an option"}));
  EXPECT_TRUE(refused("--eyes '1", {"quote"}));
}

TEST(Options, StructsFilledInDirectlyAreValidated) {
  TrainOptions training;
  EXPECT_NO_THROW(validate(option_table(training)));
  training.parameters.patch = 3;
  EXPECT_TRUE(fails_with([&] { validate(option_table(training)); }, Fault::kUsage,
                         {"patch", "3", "4 to 32"}));
  ConvertOptions options;
  options.sketch.darkness = NAN;
  EXPECT_TRUE(fails_with([&] { validate(option_table(options)); }, Fault::kUsage, {"darkness"}));
}

TEST(Options, AnyValuesSurviveTheirText) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    ConvertOptions options;
    const OptionTable table = option_table(options);
    for (const Option& option : table) {
      const double number =
          std::uniform_real_distribution(option.valid.min, option.valid.max)(random);
      if (option.kind() == OptionKind::kNumber) option.set(number);
      if (option.kind() == OptionKind::kInteger) option.set(std::round(number));
      if (option.kind() == OptionKind::kFlag) option.set(random() % 2 == 0);
      if (option.kind() == OptionKind::kChoice)
        option.set_text(option.choices[random() % option.choices.size()].name);
    }
    options.faces.eyes = {Eyes{{static_cast<float>(random() % 9999) / 7, -3}, {0.1F, 4e3}}};
    ASSERT_EQ(parsed(options_text(table)), options) << options_text(table);
  }
}

TEST(Options, NoTwoLabelsOfADialogShareAMnemonic) {
  ConvertOptions convert;
  TrainOptions train;
  for (const OptionTable& table : {option_table(convert), option_table(train)}) {
    std::set<int> taken = {'o', 'c', 'r', 'h', 'a', 'l'};  // the buttons and the folds
    for (const Option& option : table) {
      const std::string label = option.label;
      if (label.find('_') == std::string::npos) continue;
      EXPECT_TRUE(taken.insert(std::tolower(label.at(label.find('_') + 1))).second) << label;
    }
  }
}

TEST(Options, ArgumentsThatAreNoOptionsAreReturnedAndListsGrow) {
  std::vector<std::string> indexes;
  const OptionTable table = {
      {.name = "index", .label = "", .help = "", .field = list_field(indexes)}};
  EXPECT_EQ(parse_arguments(table, {"a\xe9", "--index", "x", "--index=y", "--", "-b", "--index"}),
            (std::vector<std::string>{"a\xe9", "-b", "--index"}));
  EXPECT_EQ(indexes, (std::vector<std::string>{"x", "y"}));
}

}  // namespace
}  // namespace facesketch
