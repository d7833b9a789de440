// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/core.hpp>

#include "core/base/labels.h"
#include "core/revise/record.h"
#include "tests/support/support.h"

namespace facesketch::revise {
namespace {

const cv::Mat3b kSource(8, 6, cv::Vec3b(1, 2, 3));
const cv::Mat3b kResult(8, 6, cv::Vec3b(4, 5, 6));

Version version_with(int number, const std::string& options) {
  Version version{number,    time_now(), {}, pixels_sha256(kSource), pixels_sha256(kResult),
                  {16, true}};
  parse_options(option_table(version.options), options);
  return version;
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
}

TEST(History, AnyVersionReadsBackTheSame) {
  cv::RNG random(28);
  for (int round = 0; round < 50; ++round) {
    Version version =
        version_with(round + 1, "--age-from 7 --age-to 30 --beard-colour red --eyes 1.5,2,30,4");
    for (double& value : version.options.revision.scales) value = random.uniform(-3., 3.);
    version.options.revision.moves.at(round % kFeatures) = {random.uniform(-0.25F, 0.25F), 0.25F};
    EXPECT_EQ(parse_version(version_text(version)), version);
  }
}

TEST(History, ARecordThatIsDamagedOrNamesAFileIsRefused) {
  const std::string good = version_text(version_with(1, "--beard full"));
  for (const std::string& bad :
       {std::string(), replaced(good, "number=1", "number=99999999999"),
        replaced(good, "time=2", "time=<b>2"), replaced(good, "source-sha256=", "source-sha256=x"),
        replaced(good, "--beard full", "--record /tmp/x --force"),
        replaced(good, "--beard full", "--set nose-width=nan"),
        good + "#" + std::string(9000, 'x')}) {
    EXPECT_TRUE(fails_with([&] { parse_version(bad); }, Fault::kDamaged)) << bad.substr(0, 300);
  }
  EXPECT_TRUE(fails_with([&] { parse_version(replaced(good, "format=1", "format=2")); },
                         Fault::kDamaged, {"newer"}));
}

TEST(History, GivenOptionsGoOnFromAVersionScaleByScale) {
  EXPECT_EQ(continued(version_with(1, "--set weight=1 --set smile=1 --beard full").options,
                      version_with(2, "--set smile=-1 --glasses dark").options),
            version_with(3, "--set weight=1 --set smile=-1 --beard full --glasses dark").options);
}

TEST(History, TheRecordShowsEachChangeAndWhatIsNoLongerAsItWasKept) {
  const ScratchFolder folder;
  Record record{{"<b>Case 7", "A & B"},
                "<i>layer",
                kSource,
                {version_with(1, "--set weight=1"), version_with(2, "--set weight=2")},
                [](size_t) { return kResult; }};
  write_record(folder / "sound.html", record, false);
  const std::string sound = file_bytes(folder / "sound.html");
  EXPECT_TRUE(mentions(sound, {"&lt;b&gt;Case 7", "A &amp; B", "&lt;i&gt;layer", "weight: 1 → 2",
                               kAlteredLabel, pixels_sha256(kSource), record.versions[1].time}));
  EXPECT_FALSE(mentions(sound, {"been changed"}) || mentions(sound, {"differs"}) ||
               mentions(sound, {"deleted"}));
  EXPECT_TRUE(
      fails_with([&] { write_record(folder / "sound.html", record, false); }, Fault::kFile));

  record.versions[1].number = 4;
  record.source = kResult;
  record.picture_of = [](size_t) { return kSource; };
  write_record(folder / "changed.html", record, false);
  EXPECT_TRUE(
      mentions(file_bytes(folder / "changed.html"), {"been changed", "differs", "deleted"}));
}

}  // namespace
}  // namespace facesketch::revise
