// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/model_file.h"

#include <fstream>
#include <opencv2/core.hpp>

#include "core/estimate/synthesiser.h"
#include "core/training/train.h"
#include "tests/core/cartoons.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

Model tiny_model(Method method) {
  TrainOptions options;
  options.method = method;
  options.parameters.patch = 7;
  options.parameters.clusters = 2;
  options.parameters.atoms = 5;
  options.parameters.tuning.neighbours = 2;
  return train(cartoon_pairs(3), options);
}

TEST(ModelFile, AModelSurvivesWritingAndReading) {
  const ScratchFolder folder;
  for (const Method method : {Method::kBest, Method::kLiu2005, Method::kWang2011}) {
    const Model written = tiny_model(method);
    write_model(folder / "my style.fsm", written);
    const Model read = read_model(folder / "my style.fsm");
    EXPECT_EQ(read.name, "my style");
    EXPECT_EQ(read.method, method);
    EXPECT_EQ(read.pairs, 3);
    EXPECT_EQ(read.frame.eyes, written.frame.eyes);
    EXPECT_EQ(read.strokes.grain, written.strokes.grain);
    EXPECT_EQ(read.matchers.arrays.size(), written.matchers.arrays.size());
    for (const Direction direction : {Direction::kToSketch, Direction::kToPhoto}) {
      const auto result = [&](const Model& model) {
        return synthesise_in_frame(Synthesiser(model, direction), cartoon_photo(1));
      };
      EXPECT_EQ(mean_difference(result(read), result(written)), 0);
    }
    write_model(folder / "again.fsm", read);
    EXPECT_TRUE(file_bytes(folder / "again.fsm") == file_bytes(folder / "my style.fsm"));
  }
}

TEST(ModelFile, NonsenseIsRefusedThoughItsChecksumIsRight) {
  const ScratchFolder folder;
  const Model sound = tiny_model(Method::kWang2011);
  const auto refused = [&](const std::string& cause, const std::function<void(Model&)>& spoil) {
    Model model = sound;
    spoil(model);
    write_model(folder / "odd.fsm", model);
    return fails_with([&] { read_model(folder / "odd.fsm"); }, Fault::kDamaged, {"odd.fsm", cause});
  };
  EXPECT_TRUE(refused("patch", [](Model& model) { model.parameters.patch = 200; }));
  EXPECT_TRUE(refused("overlap", [](Model& model) { model.parameters.tuning.overlap = 7; }));
  EXPECT_TRUE(
      refused("eyes", [](Model& model) { model.frame.eyes.left = model.frame.eyes.right; }));
  EXPECT_TRUE(refused("features", [](Model& model) { model.frame.size.height += 1; }));
  EXPECT_TRUE(refused("centres", [](Model& model) { model.parameters.clusters = 3; }));
  EXPECT_TRUE(refused("atoms", [](Model& model) { model.to_photo.dictionaries.pop_back(); }));
  EXPECT_TRUE(refused("photo-gain", [](Model& model) { model.to_photo.residual_gain = 1e30F; }));
}

TEST(ModelFile, TheStarterHoldsNoPictureAndIsUnder15Megabytes) {
  const Model starter = read_model({});
  EXPECT_TRUE(starter.shareable);
  EXPECT_LE(8 * starter.to_sketch.features.rows / starter.frame.size.height, starter.pairs);
  EXPECT_LT(std::filesystem::file_size(source_file("models/starter.fsm")), 15'000'000);
}

TEST(ModelFile, AModelInUseOutlastsItsFileBeingOverwritten) {
  const ScratchFolder folder;
  write_model(folder / "live.fsm", tiny_model(Method::kBest));
  const Synthesiser synthesiser(read_model(folder / "live.fsm"), Direction::kToSketch);
  const cv::Mat before = synthesise_in_frame(synthesiser, cartoon_photo(1));
  std::ofstream(folder / "live.fsm") << "in place, as cp does";
  EXPECT_EQ(mean_difference(synthesise_in_frame(synthesiser, cartoon_photo(1)), before), 0);
}

}  // namespace
}  // namespace facesketch
