// SPDX-License-Identifier: GPL-3.0-or-later
// Indexing, ranking and the report, from files to files.
#include "core/search/gallery.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <opencv2/core.hpp>
#include <random>
#include <set>

#include "core/base/files.h"
#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/image/picture_file.h"
#include "core/search/indexing.h"
#include "core/search/report.h"
#include "tests/core/cartoons.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

const SearchOptions kAligned{.aligned = true, .eyes = {}};

class GalleryTest : public testing::Test {
 protected:
  GalleryTest() {
    for (int person = 0; person < 6; ++person) write_picture(photo(person), cartoon_photo(person));
  }

  static const Model& model() {
    static const Model trained = cartoon_model(8);
    return trained;
  }

  static Ranking ranked(const Gallery& gallery, const cv::Mat3b& sketch,
                        const SearchOptions& options) {
    return gallery.search(std::array{make_query(sketch, options, model().frame)});
  }

  fs::path photo(int person) { return folder_ / ("photos/" + std::to_string(person) + ".bmp"); }

  IndexSummary update(const Progress& progress = {}) {
    return update_index(index_, {folder_ / "photos"}, model(), options_, IfUnsuited::kRefuse,
                        progress);
  }

  // The astronaut, and then Hopper.
  void index_a_group() {
    cv::Mat3b both;
    cv::hconcat(read_picture(astronaut_file()), read_picture(hopper_file()).rowRange(0, 512), both);
    write_picture(folder_ / "both.jpg", both);
    update_index(index_, {folder_ / "both.jpg"}, model(), {}, IfUnsuited::kRefuse);
  }

  fs::path best_for(int person) {
    return ranked(Gallery(model(), {index_}), cartoon_sketch(person), kAligned).candidates[0].file;
  }

  std::string listed(const std::vector<fs::path>& indexes) {
    std::string text;
    for (const Candidate& c :
         ranked(Gallery(model(), indexes), cartoon_sketch(2), kAligned).candidates) {
      text += c.file.string() + " " + std::to_string(c.score) + "\n";
    }
    return text;
  }

  ScratchFolder folder_;
  fs::path index_ = folder_ / "gallery.fsi";
  IndexOptions options_{.aligned = true};
};

TEST_F(GalleryTest, ASearchStopsWhenItsIndexIsOverwrittenOrCutShort) {
  for (const size_t lost : {0, 9000}) {
    fs::remove(index_);
    update();
    const Gallery gallery(model(), {index_});
    const auto written = fs::last_write_time(index_);
    const std::string other(fs::file_size(index_) - lost, 'x');
    std::ofstream(index_, std::ios::binary) << other;
    fs::last_write_time(index_, written + std::chrono::seconds(1));
    EXPECT_TRUE(fails_with([&] { ranked(gallery, cartoon_sketch(2), kAligned); }, Fault::kFile,
                           {"gallery.fsi", "changed"}));
  }
}

TEST_F(GalleryTest, ASecondRunHandlesOnlyWhatIsNewChangedOrRemoved) {
  EXPECT_EQ(update().examined, 6);
  EXPECT_EQ(update().examined, 0);
  write_picture(photo(0), cartoon_photo(10));  // of the same size in bytes
  write_picture(photo(6), cartoon_photo(6));
  fs::remove(photo(1));
  fs::rename(photo(2), photo(7));
  const IndexSummary summary = update();
  EXPECT_EQ(std::tuple(summary.examined, summary.unchanged, summary.removed, summary.faces),
            std::tuple(3, 3, 2, 6));
  EXPECT_EQ(best_for(10), photo(0));
  EXPECT_EQ(best_for(2), photo(7));

  const std::string updated = file_bytes(index_);
  fs::remove(index_);
  update();
  EXPECT_TRUE(file_bytes(index_) == updated);
}

TEST_F(GalleryTest, ACancelledRunIsCarriedOn) {
  set_threads(1);
  const Progress cancel_halfway([](double done, const std::string& /*stage*/) {
    if (done >= 0.5) throw Error(Fault::kCancelled, "cancelled");
  });
  EXPECT_TRUE(fails_with([&] { update(cancel_halfway); }, Fault::kCancelled));
  set_threads(0);
  EXPECT_TRUE(fails_with([&] { best_for(0); }, Fault::kUnsuited, {"not finished"}));
  EXPECT_TRUE(fails_with([&] { listed({unfinished_file(index_)}); }, Fault::kDamaged));
  const IndexSummary summary = update();
  EXPECT_EQ(std::tuple(summary.examined, summary.unchanged), std::tuple(3, 3));
  EXPECT_FALSE(fs::exists(unfinished_file(index_)));
}

TEST_F(GalleryTest, SkippedFilesAreListedWithTheirReasonsOnEveryRun) {
  write_file(folder_ / "photos/empty.jpg", "");
  write_picture(folder_ / "photos/wide.png", cv::Mat1b(10, 90, 7));
  for (int run = 0; run < 2; ++run) {
    const IndexSummary summary = update();
    ASSERT_EQ(summary.skipped.size(), 2);
    EXPECT_TRUE(mentions(summary.skipped[0].reason, {"empty.jpg", "is empty"}));
    EXPECT_TRUE(mentions(summary.skipped[1].reason, {"wide.png", "shape"}));
  }
  EXPECT_EQ(Gallery(model(), {index_}).facts().skipped.size(), 2);
}

TEST_F(GalleryTest, ADiskThatIsAwayKeepsItsFacesHoweverItIsReached) {
  struct Way {
    const char* disk;   // where it is mounted
    const char* link;   // to it, if any
    const char* named;  // beside the folder of photos
    bool mount_point_stays;
  };
  for (const Way& way : std::initializer_list<Way>{{"disk", "", "disk", false},
                                                   {"disk", "", "disk", true},
                                                   {"photos/disk", "", "photos", true},
                                                   {"disk", "link", "link", false},
                                                   {"disk", "photos/link", "photos", false},
                                                   {"disk", "photos/link", "photos", true}}) {
    SCOPED_TRACE(testing::Message() << way.disk << " " << way.link << " " << way.mount_point_stays);
    const fs::path disk = folder_ / way.disk;
    write_picture(folder_ / (way.disk + std::string("/case/9.bmp")), cartoon_photo(9));
    if (*way.link != 0) fs::create_directory_symlink(disk, folder_ / way.link);
    const auto run = [&] {
      return update_index(index_, {folder_ / "photos", folder_ / way.named}, model(), options_,
                          IfUnsuited::kRefuse);
    };
    ASSERT_EQ(run().faces, 7);
    fs::rename(disk, folder_ / "drawer");
    if (way.mount_point_stays) fs::create_directory(disk);
    for (int again = 0; again < 2; ++again) {
      const IndexSummary summary = run();
      EXPECT_EQ(summary.faces, 7);
      ASSERT_EQ(summary.skipped.size(), 1);
      EXPECT_TRUE(mentions(summary.skipped[0].reason,
                           {way.mount_point_stays || *way.link == 0 ? "disk" : "link"}));
    }
    if (way.mount_point_stays) {
      EXPECT_EQ(best_for(9), disk / "case/9.bmp");
    }
    fs::rename(folder_ / "drawer", disk);
    EXPECT_EQ(run().examined, 0);
    fs::remove_all(disk);
    if (*way.link != 0) fs::remove(folder_ / way.link);
    EXPECT_EQ(update().faces, 6);
  }
}

TEST_F(GalleryTest, WhileADiskIsAwayALinkedPhotoStaysAndADeletedOneGoes) {
  write_picture(folder_ / "disk/9.bmp", cartoon_photo(9));
  fs::create_symlink(folder_ / "disk/9.bmp", photo(9));
  update();
  fs::remove_all(folder_ / "disk");
  fs::remove(photo(0));
  const IndexSummary summary = update();
  EXPECT_EQ(std::tuple(summary.faces, summary.removed, summary.skipped.size()),
            std::tuple(6, 1, 1));
  EXPECT_EQ(best_for(9), photo(9));
}

TEST_F(GalleryTest, GivenNothingThatItCanReadTheIndexIsUnchanged) {
  update();
  const std::string before = file_bytes(index_);
  folder_.touch({"case.csv", "notes/a.txt", "raw/a.nef"});
  for (const char* input : {"case.csv", "notes", "raw", "unplugged"}) {
    const auto run = [&] {
      update_index(index_, {folder_ / input}, model(), options_, IfUnsuited::kReplace);
    };
    EXPECT_TRUE(fails_with(run, Fault::kUnsuited, {"no index was written"})) << input;
    EXPECT_TRUE(file_bytes(index_) == before) << input;
  }
}

TEST_F(GalleryTest, APhotoThatWasReplacedOrDeletedIsNamedAndNotListed) {
  write_picture(folder_ / "photos/person/9.bmp", cartoon_photo(9));
  update();
  write_picture(photo(2), cartoon_photo(12));
  fs::remove(photo(3));
  fs::remove_all(folder_ / "photos/person");
  write_picture(photo(4), cartoon_photo(4));  // saved again, unchanged
  const Gallery gallery(model(), {index_});
  const Ranking ranking = ranked(gallery, cartoon_sketch(2), kAligned);
  std::set<fs::path> files;
  for (const Candidate& candidate : ranking.candidates) files.insert(candidate.file);
  EXPECT_EQ(files, (std::set{photo(0), photo(1), photo(4), photo(5)}));
  write_report(folder_ / "report.html", gallery.facts(),
               {{{{"a", cartoon_sketch(2), ranking.sketch_eyes}}, kAligned, ranking}}, {});
  EXPECT_TRUE(
      mentions(file_bytes(folder_ / "report.html"),
               {"2.bmp” has changed", "3.bmp” has been deleted", "9.bmp” has been deleted"}));
}

TEST_F(GalleryTest, WhatOtherCodeFoundIsSearchedAndThenExaminedAgain) {
  write_picture(folder_ / "photos/wide.png", cv::Mat1b(10, 90, 7));
  update();
  Index index = read_index(index_);
  index.origin.recipe = "faces 0, best 0";
  write_index(index_, index.origin, index.entries);
  EXPECT_EQ(best_for(2), photo(2));
  EXPECT_EQ(Gallery(model(), {index_}).facts().outdated.size(), 1);
  EXPECT_EQ(update().examined, 7);
  EXPECT_TRUE(Gallery(model(), {index_}).facts().outdated.empty());
}

TEST_F(GalleryTest, AnIndexIsTiedOnlyToWhatItsMatcherUses) {
  update();
  Model restyled = model();
  restyled.checksum = "other";
  restyled.to_sketch.residuals = cv::Mat(~restyled.to_sketch.residuals);
  EXPECT_EQ(ranked(Gallery(restyled, {index_}), cartoon_sketch(2), kAligned).candidates[0].file,
            photo(2));
  EXPECT_TRUE(fails_with([&] { Gallery(cartoon_model(3), {index_}); }, Fault::kUnsuited,
                         {"another model"}));
}

TEST_F(GalleryTest, AnIndexMayHaveTheLongestName) {
  index_ = folder_ / (std::string(251, 'a') + ".fsi");
  write_file(unfinished_file(index_), "");
  EXPECT_EQ(update().faces, 6);
}

TEST_F(GalleryTest, NeitherPartsNorTheirOrderNorThreadsChangeARanking) {
  std::vector<fs::path> files = {photo(0), photo(1), photo(2), photo(3),
                                 photo(4), photo(5), photo(8)};
  fs::copy(photo(2), photo(8));  // a tie
  std::mt19937 random(1);
  for (const MatcherKind kind : {MatcherKind::kBest, MatcherKind::kKnda, MatcherKind::kSrc}) {
    options_.matcher = kind;
    fs::remove(index_);
    update();
    const std::string whole = listed({index_});
    for (const int threads : {1, 0}) {
      set_threads(threads);
      std::ranges::shuffle(files, random);
      std::vector<fs::path> parts;
      for (int first = 0; first < 6; first += 2) {  // they overlap by one
        parts.push_back(folder_ / ("part" + std::to_string(first)));
        update_index(parts.back(), {files.begin() + first, files.begin() + first + 3}, model(),
                     options_, IfUnsuited::kReplace);
      }
      EXPECT_EQ(listed(parts), whole) << matcher_name(kind);
    }
  }
}

TEST_F(GalleryTest, PartsThatDisagreeAreRefused) {
  update();
  const fs::path old = folder_ / "old.fsi";
  fs::copy(index_, old);
  write_picture(photo(3), cartoon_photo(13));
  update();
  EXPECT_TRUE(fails_with([&] { listed({index_, old}); }, Fault::kUnsuited, {"3.bmp"}));
  options_.matcher = MatcherKind::kSrc;
  EXPECT_TRUE(fails_with([&] { update(); }, Fault::kUnsuited, {"--matcher src", "--force"}));
  fs::remove(index_);
  update();
  EXPECT_TRUE(fails_with(
      [&] {
        listed({index_, old});
      },
      Fault::kUnsuited, {"old.fsi", "--matcher"}));
}

TEST_F(GalleryTest, EveryFaceOfAGroupIsACandidateOfItsOwn) {
  index_a_group();
  const Ranking ranking = ranked(Gallery(model(), {index_}), read_picture(hopper_file()), {});
  ASSERT_EQ(ranking.candidates.size(), 2);
  EXPECT_EQ(ranking.candidates[0].face, 2);
  EXPECT_NEAR(ranking.candidates[0].eyes.left.x, 512 + ranking.sketch_eyes.left.x, 3);
}

TEST_F(GalleryTest, TheReportHoldsItsRecordAndShowsNoPhotoThatHasChanged) {
  write_file(folder_ / "photos/<b>empty.jpg", "");
  update();
  const Gallery gallery(model(), {index_});
  const Ranking ranking = ranked(gallery, cartoon_sketch(2), kAligned);
  const Search search{
      {{"<script>\x1b\xff", cartoon_sketch(2), ranking.sketch_eyes}}, kAligned, ranking};
  write_picture(photo(4), cartoon_photo(14));
  write_report(folder_ / "report.html", gallery.facts(), {search}, {});

  const std::string page = file_bytes(folder_ / "report.html");
  EXPECT_TRUE(
      mentions(page, {"leads for a person to review", "may not be in the gallery", "not a line-up",
                      std::string("facesketch ") + FACESKETCH_VERSION, "--top 50 --aligned",
                      "17.6,29.6,29.6,29.6", gallery.facts().parts[0].checksum, "1. 2.bmp",
                      "4.bmp” has changed", "&lt;script&gt;\\x1b\\xff", "&lt;b&gt;empty.jpg"}));
  EXPECT_EQ(page.find("<script"), std::string::npos);
  EXPECT_EQ(status(folder_ / "report.html").permissions(), status(index_).permissions());
}

TEST_F(GalleryTest, APictureKeepsItsLabelWhenItIsSavedFromTheReport) {
  const cv::Mat3b picture = cartoon_photo(2);
  const Eyes eyes = model().frame.eyes;
  for (const char* label : {"", kSyntheticLabel, kAlteredLabel}) {
    const Sketch sketch{"a", picture, eyes, {}, provenance_of(label)};
    write_picture(folder_ / "a.png", picture, {label});
    const Candidate candidate{folder_ / "a.png", 1, eyes, 0, file_checksum(folder_ / "a.png")};
    write_report(folder_ / "report.html", {}, {{{sketch}, kAligned, {eyes, {candidate}}}}, {});
    EXPECT_TRUE(mentions(file_bytes(folder_ / "report.html"),
                         {data_address(picture, "png", label),
                          data_address(portrait(picture, eyes, 240), "jpeg", label)}))
        << label;
  }
}

TEST_F(GalleryTest, ASecondLookMovesTowardsAPickAndDropsWhoIsRuledOut) {
  cv::Mat3b dimmer = cartoon_photo(5) * 0.9;
  write_picture(folder_ / "photos/five;again.bmp", dimmer);
  update();
  const Gallery gallery(model(), {index_});
  const auto scores = [&](const std::string& more_like, const std::string& reject) {
    SearchOptions options = kAligned;
    options.more_like = more_like;
    options.reject = reject;
    std::map<std::string, float> by_name;
    for (const Candidate& candidate : ranked(gallery, cartoon_sketch(2), options).candidates)
      by_name[candidate.file.stem()] = candidate.score;
    return by_name;
  };
  auto first = scores("", "");
  const auto second = scores(photo(5), "5.bmp;photos/0.bmp");
  ASSERT_EQ(second.size(), 5);
  for (const char* other : {"1", "2", "3", "4"})
    EXPECT_GT(second.at("five;again") - first["five;again"], second.at(other) - first[other] + 0.1);

  first.erase("five;again");
  first.erase("2");
  EXPECT_EQ(scores("", "five;again.bmp;2.bmp#1"), first);
  for (const char* name : {"9.bmp", "2.bmp#2", ".bmp"})
    EXPECT_TRUE(fails_with([&] { scores(name, ""); }, Fault::kUsage, {name, "no face"}));
}

TEST_F(GalleryTest, OneFaceOfAGroupCanBeRuledOut) {
  index_a_group();
  const Ranking ranking = ranked(Gallery(model(), {index_}), read_picture(hopper_file()),
                                 {.eyes = {}, .more_like = "both.jpg", .reject = "both.jpg#2"});
  ASSERT_EQ(ranking.candidates.size(), 1);
  EXPECT_TRUE(ranking.candidates[0].name().ends_with("both.jpg#1"));
  EXPECT_FALSE(ranking.candidates[0].opinion.resembles);
  EXPECT_TRUE(ranking.earlier.at(0).candidates.at(0).opinion.resembles);
}

TEST(Portrait, ShowsNothingBeyondThePicture) {
  const cv::Mat3b head = portrait(cv::Mat3b(40, 40, cv::Vec3b()), {{10, 20}, {30, 20}}, 80);
  ASSERT_EQ(head.size(), cv::Size(80, 100));
  EXPECT_EQ(head(50, 40), cv::Vec3b());
  EXPECT_NE(head(5, 40), cv::Vec3b());
}

}  // namespace
}  // namespace facesketch
