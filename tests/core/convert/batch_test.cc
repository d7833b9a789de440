// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/batch.h"

#include <thread>

#include "core/model/model_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

class BatchTest : public testing::Test {
 protected:
  [[nodiscard]] Plan plan(const std::string& extension) const {
    return plan_batch({hopper_file(), astronaut_file()},
                      {.output = folder_ / "out", .extension = extension});
  }

  ScratchFolder folder_;
  std::shared_ptr<const Synthesiser> synthesiser_ =
      std::make_shared<Synthesiser>(read_model({}), Direction::kToSketch);
};

TEST_F(BatchTest, AWriterIsCalledOnTheCallersThreadAndMayFailOneFile) {
  const std::thread::id caller = std::this_thread::get_id();
  std::vector<std::string> written;
  const BatchSummary summary =
      run_batch(plan(".xcf"), synthesiser_, {}, {}, {},
                [&](const Job& job, const Conversion& result, const Recipe& /*made*/,
                    const Resolution& /*resolution*/) {
                  EXPECT_EQ(std::this_thread::get_id(), caller);
                  EXPECT_EQ(result.picture().cols, 512);
                  EXPECT_EQ(result.scene.faces.size(), 1U);
                  written.push_back(job.output.filename());
                  if (written.size() == 1) throw std::bad_alloc();
                });
  EXPECT_EQ(written, (std::vector<std::string>{"grace_hopper.xcf", "astronaut.xcf"}));
  EXPECT_EQ(summary.done, 1);
  EXPECT_TRUE(mentions(summary.failed.at(0).reason, {"grace_hopper.jpg", "not enough memory"}));
}

TEST_F(BatchTest, SmallPicturesAreAllWrittenAsProgressRises) {
  std::vector<double> shares;
  const Progress progress(
      [&](double done, const std::string& /*stage*/) { shares.push_back(done); });
  EXPECT_EQ(run_batch(plan(".jpg"), synthesiser_, {}, {}, progress).done, 2);
  EXPECT_EQ(folder_.listing("out"),
            (std::vector<std::string>{"astronaut.jpg", "grace_hopper.jpg"}));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
}

TEST_F(BatchTest, CancellingStopsTheWholeBatch) {
  const Progress cancel(
      [](double /*done*/, const std::string& /*stage*/) { throw Error(Fault::kCancelled, ""); });
  EXPECT_TRUE(fails_with([&] { run_batch(plan(".png"), synthesiser_, {}, {}, cancel); },
                         Fault::kCancelled));
  EXPECT_TRUE(folder_.listing().empty());
}

TEST_F(BatchTest, AFileThatAppearsAfterPlanningIsKept) {
  const Plan planned = plan(".png");
  folder_.touch({"out/astronaut.png"});
  const BatchSummary summary = run_batch(planned, synthesiser_, {});
  EXPECT_EQ(summary.done, 1);
  EXPECT_TRUE(mentions(summary.failed.at(0).reason, {"astronaut.png", "exists"}));
  EXPECT_EQ(file_bytes(folder_ / "out/astronaut.png"), "out/astronaut.png");
}

}  // namespace
}  // namespace facesketch
