// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/training/pairs.h"

#include "core/base/opencv.h"
#include "core/face/faces.h"
#include "core/image/picture_file.h"
#include "core/training/pairs_loading.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

using Names = std::vector<std::string>;

// Each pair as "photo sketch", then each file left out as "file: its reason without the name".
Names outcome(const Names& files) {
  const ScratchFolder folder;
  folder.touch(files);
  const FoundPairs found = find_pairs({folder.path(), folder / "."});
  Names lines;
  for (const PairFiles& pair : found.pairs) {
    lines.push_back(pair.photo.filename().string() + " " + pair.sketch.filename().string());
  }
  for (const auto& [file, reason] : found.left_out)
    lines.push_back(reason.substr(reason.find(file.filename())));
  return lines;
}

TEST(FindPairs, TheSubfoldersMayBeInAnyCaseAndNumber) {
  for (const auto& [photos, sketches] :
       {std::pair{"photos/", "sketches/"}, {"Photo/", "SKETCH/"}, {"PHOTOS/", "Drawings/"}}) {
    EXPECT_EQ(outcome({photos + std::string("a.jpg"), sketches + std::string("a.png")}),
              Names{"a.jpg a.png"});
  }
}

TEST(FindPairs, NamesMayDifferInCaseCompositionAndSuffix) {
  EXPECT_EQ(outcome({"photos/anna.jpg", "sketches/anna-sketch.png", "photos/anna-maria.JPG",
                     "sketches/Anna-Maria (scan 2).tif", "photos/f-005-01.jpg",
                     "sketches/f-005-01-sz1.jpg", "photos/zoë_photo.jpg",
                     "sketches/zoe\u0308_sketch.jpg", "photos/Thumbs.db", "sketches/._anna.png"}),
            (Names{"anna.jpg anna-sketch.png", "anna-maria.JPG Anna-Maria (scan 2).tif",
                   "f-005-01.jpg f-005-01-sz1.jpg", "zoë_photo.jpg zoe\u0308_sketch.jpg"}));
}

TEST(FindPairs, ANameIsNotPairedWithALongerOne) {
  EXPECT_EQ(
      outcome({"photos/1.jpg", "sketches/10.jpg"}),
      (Names{"10.jpg” has no photo of the same name.", "1.jpg” has no sketch of the same name."}));
}

TEST(FindPairs, TheSketchWithThePhotosOwnNameWins) {
  EXPECT_EQ(outcome({"photos/a.jpg", "sketches/a.jpg", "sketches/a-2.jpg"}),
            (Names{"a.jpg a.jpg", "a-2.jpg” has no photo of the same name."}));
}

TEST(FindPairs, WhatIsAmbiguousIsListedAndNotGuessed) {
  for (const Names& files : {Names{"photos/a.jpg", "photos/a.png", "sketches/a.tif"},
                             Names{"photos/a.jpg", "sketches/a-1.jpg", "sketches/a-2.jpg"}}) {
    const Names lines = outcome(files);
    EXPECT_EQ(lines.size(), 3U);
    for (const std::string& line : lines) EXPECT_TRUE(mentions(line, {"ambiguous"}));
  }
}

TEST(FindPairs, SubfoldersKeepEqualNamesApart) {
  EXPECT_EQ(
      outcome({"photos/x/1.jpg", "photos/y/1.png", "sketches/x/1.tif", "sketches/y/1.bmp",
               "cover.png"}),
      (Names{"1.jpg 1.tif", "1.png 1.bmp", "cover.png” is in neither “photos” nor “sketches”."}));
}

TEST(FindPairs, PhotosAndSketchesMayLieSideBySide) {
  EXPECT_EQ(outcome({"anna.jpg", "anna-sketch.png", "bo photo.jpg", "bo drawing.jpg"}),
            (Names{"anna.jpg anna-sketch.png", "bo photo.jpg bo drawing.jpg"}));
}

TEST(FindPairs, AFolderOfPhotosIsNotTakenForDrawingsHoweverItIsSpelt) {
  const ScratchFolder folder;
  folder.touch({"photos/a.jpg", "ink/a.jpg"});
  for (const std::string ending : {"", "/", "/.", "//"}) {
    EXPECT_TRUE(find_pairs({folder.path() / ("photos" + ending)}).drawings.empty()) << ending;
    EXPECT_EQ(find_pairs({folder.path() / ("ink" + ending)}).drawings.size(), 1U) << ending;
  }
}

TEST(FindPairs, AMissingFolderIsNamed) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails_with([&] { find_pairs({folder / "gone"}); }, Fault::kFile, {"gone", "photos"}));
}

TEST(LoadPairs, FacesAreBroughtToTheFramesEyesAndBadPicturesAreLeftOut) {
  const ScratchFolder folder;
  folder.touch({"junk.png"});
  write_picture(folder / "blank.png", cv::Mat1b(99, 99, 200));
  const TrainingSet set = load_pairs({{hopper_file(), folder / "junk.png", {}, {}},
                                      {hopper_file(), astronaut_file(), {}, {}},
                                      {folder / "blank.png", hopper_file(), {}, {}}},
                                     false, {});
  ASSERT_EQ(set.pairs.size(), 1U);
  for (const cv::Mat3b& picture : {set.pairs[0].photo, set.pairs[0].sketch}) {
    const Eyes eyes = largest_face(picture).eyes;
    EXPECT_LT(cv::norm(eyes.left - set.frame.eyes.left), 2.5);
    EXPECT_LT(cv::norm(eyes.right - set.frame.eyes.right), 2.5);
  }
  ASSERT_EQ(set.left_out.size(), 2U);
  EXPECT_TRUE(mentions(set.left_out[0].reason, {"junk.png", "not a picture"}));
  EXPECT_TRUE(mentions(set.left_out[1].reason, {"blank.png", "No face"}));
}

TEST(LoadPairs, GivenEyesAreUsedAndWhatLiesOutsideIsMarked) {
  const ScratchFolder folder;
  write_picture(folder / "blank.png", cv::Mat1b(250, 200, 200));
  const Eyes shifted{{65, 125}, {115, 125}};
  const TrainingSet set =
      load_pairs({{folder / "blank.png", folder / "blank.png", Frame().eyes, shifted}}, false, {});
  const cv::Mat1b& inside = set.pairs.at(0).inside;
  EXPECT_EQ(cv::boundingRect(inside), cv::Rect(10, 0, 190, 250));
}

TEST(LoadPairs, AlignedPicturesGiveTheFrameTheirCommonestShape) {
  const TrainingSet set = load_pairs(
      {{astronaut_file(), hopper_file(), {}, {}}, {hopper_file(), hopper_file(), {}, {}}}, true,
      {});
  EXPECT_EQ(set.frame.size, cv::Size(207, 242));
  EXPECT_EQ(set.pairs.size(), 1U);
  EXPECT_TRUE(mentions(set.left_out.at(0).reason, {"astronaut.png", "proportions"}));
  const Eyes eyes = largest_face(read_picture(hopper_file())).eyes;
  EXPECT_LT(cv::norm(eyes.left * 207 / 512 - set.frame.eyes.left), 2);
}

TEST(LoadPairs, NoPairsAndTooManyAreRefusedBeforeAnyIsRead) {
  EXPECT_TRUE(fails_with([] { load_pairs({}, false, {}); }, Fault::kUnsuited, {"No pairs"}));
  EXPECT_TRUE(fails_with([] { load_pairs(std::vector<PairFiles>(kMaxPairs + 1), false, {}); },
                         Fault::kLimit, {"2001", "2000"}));
  EXPECT_TRUE(fails_with(
      [] {
        load_pairs({{"gone.png", "gone.png", {}, {}}}, true, {});
      },
      Fault::kUnsuited, {"None", "gone.png"}));
}

}  // namespace
}  // namespace facesketch
