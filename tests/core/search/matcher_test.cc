// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/matcher.h"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/base/archive.h"
#include "core/base/parallel.h"
#include "core/face/head.h"
#include "core/image/folder.h"
#include "core/image/picture_file.h"
#include "core/model/averages.h"
#include "core/model/model_file.h"
#include "core/search/matchers/edge_cells.h"
#include "core/search/matchers/elastic.h"
#include "core/search/matchers/src_matcher.h"
#include "core/search/nearest.h"
#include "tests/core/cartoons.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

std::vector<const uint8_t*> rows_of(const cv::Mat1b& descriptors) {
  std::vector<const uint8_t*> rows(descriptors.rows);
  for (int i = 0; i < descriptors.rows; ++i) rows[i] = descriptors[i];
  return rows;
}

// How many of the sketches score highest against their own photo.
int first_matches(const Model& model, MatcherKind kind, const FramedPictures& people) {
  const auto matcher = make_matcher(model, kind);
  const Face face{model.frame.eyes, {}};
  const int count = static_cast<int>(people.photos.size());
  cv::Mat1b gallery(count, matcher->length());
  parallel_for(count,
               [&](int i) { matcher->describe(people.photos[i], face).copyTo(gallery.row(i)); });
  std::vector<int> right(count);
  parallel_for(count, [&](int i) {
    const auto scores =
        matcher->probe(people.sketches[i], face, heeded_without("")).score(rows_of(gallery));
    right[i] = std::ranges::max_element(scores) - scores.begin() == i ? 1 : 0;
  });
  return std::accumulate(right.begin(), right.end(), 0);
}

FramedPictures cartoons(int count) {
  FramedPictures people;
  for (int i = 0; i < count; ++i) {
    people.photos.push_back(cartoon_photo(i));
    people.sketches.push_back(cartoon_sketch(i));
  }
  return people;
}

TEST(Matchers, EachFindsPeopleItWasNotTrainedOn) {
  const Model model = cartoon_model(24);
  for (const MatcherKind kind : {MatcherKind::kBest, MatcherKind::kKnda, MatcherKind::kSrc}) {
    EXPECT_GE(first_matches(model, kind, cartoons(10)), 9) << matcher_name(kind);
  }
}

TEST(Matchers, OnePairIsEnoughExceptForKnda) {
  const Model model = cartoon_model(1);
  EXPECT_GE(first_matches(model, MatcherKind::kBest, cartoons(6)), 5);
  EXPECT_TRUE(fails_with([&] { make_matcher(model, MatcherKind::kKnda); }, Fault::kUnsuited,
                         {"cartoons", "two or more pairs"}));
}

TEST(Matchers, AShareableModelHoldsNothingThatGrowsWithItsSitters) {
  const Model few = cartoon_model(8, true);
  const Model more = cartoon_model(11, true);
  ASSERT_EQ(few.matchers.arrays.size(), more.matchers.arrays.size());
  for (const auto& [name, array] : few.matchers.arrays) {
    EXPECT_EQ(array.size(), more.matchers.arrays.at(name).size()) << name;
  }
  EXPECT_TRUE(fails_with([&] { make_matcher(few, MatcherKind::kKnda); }, Fault::kUnsuited,
                         {"--shareable"}));
}

TEST(Matchers, RefuseStatisticsThatAreMissingMisshapenOrHuge) {
  const Model sound = cartoon_model(2);
  for (const auto& [name, array] : sound.matchers.arrays) {
    std::vector<cv::Mat> faults = {array.colRange(1, array.cols).clone(), cv::Mat()};
    if (array.depth() == CV_32F) faults.emplace_back(array.size(), CV_32F, cv::Scalar(1e30));
    const MatcherKind kind = name.starts_with("knda") ? MatcherKind::kKnda : MatcherKind::kBest;
    for (const cv::Mat& fault : faults) {
      Model model = sound;
      model.matchers.arrays[name] = fault;
      EXPECT_TRUE(
          fails_with([&] { make_matcher(model, kind); }, Fault::kDamaged, {"cartoons", name}));
    }
  }
}

TEST(Matchers, TheStarterModelRecognisesAnArtistsSketches) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto read = [](const char* kind) {
    std::vector<cv::Mat3b> pictures;
    for (const FoundPicture& file : find_pictures({shared_data("cufs/ar/test") / kind}).pictures) {
      pictures.push_back(read_picture(file.path));
    }
    return pictures;
  };
  EXPECT_GE(first_matches(read_model({}), MatcherKind::kBest, {read("photos"), read("sketches")}),
            41);  // of 43
}

TEST(SparseScores, FollowAPlantedMixture) {
  cv::Mat1f gallery(40, 300);
  cv::RNG(1).fill(gallery, cv::RNG::NORMAL, 0, 1);
  for (int i = 0; i < gallery.rows; ++i) cv::normalize(gallery.row(i), gallery.row(i));
  cv::Mat1f probe;
  cv::normalize(0.8 * gallery.row(7) + 0.4 * gallery.row(21) - 0.4 * gallery.row(3), probe);
  std::vector<float> scores = sparse_scores(probe, gallery);
  EXPECT_GT(scores[7], scores[21]);
  EXPECT_GT(scores[21], 0.03);
  scores[7] = scores[21] = 0;
  EXPECT_LT(std::ranges::max(scores), 0.001);
}

TEST(Nearest, AgreesWithAPlainSortEvenAmongTies) {
  cv::Mat1b gallery(5000, 48);
  cv::RNG(2).fill(gallery, cv::RNG::UNIFORM, 0, 256);
  gallery.rowRange(0, 2500).copyTo(gallery.rowRange(2500, 5000));
  const Descriptor probe = gallery.row(17);
  std::vector<std::pair<double, int>> plain(gallery.rows);
  for (int i = 0; i < gallery.rows; ++i)
    plain[i] = {cv::norm(probe, gallery.row(i), cv::NORM_L2SQR), i};
  std::ranges::sort(plain);
  const ScratchFolder folder;
  const FileKind kind{"TESTFILE", 1};
  write_archive(folder / "rows", kind, {{{"rows", gallery}}, {}}, {});
  const StoredArray stored = read_archive(folder / "rows", kind, "rows").left;
  std::vector<StoredRow> rows(gallery.rows);
  for (int i = 0; i < gallery.rows; ++i) rows[i] = {&stored, i};
  const std::vector<int> found = nearest(probe, rows, 300);
  ASSERT_EQ(found.size(), 300);
  for (int i = 0; i < 300; ++i) EXPECT_EQ(found[i], plain[i].second);
}

TEST(ElasticScores, AreCosinesWithEachRegionAtItsBestShift) {
  cv::Mat1f cells(kDirections, kCells);
  cv::RNG(3).fill(cells, cv::RNG::NORMAL, 0, 1);
  cv::normalize(cells, cells);
  const Descriptor photo = quantised(cells, kBytesPerUnit);
  cv::Mat1f top = cells.clone();
  top.colRange(kCells / 2, kCells) = 0;
  const cv::Mat1f bottom = cells - top;
  EXPECT_NEAR(elastic_scores({top}, rows_of(photo))[0], top.dot(cells), 1e-3);
  EXPECT_GT(elastic_scores({top, bottom}, rows_of(photo))[0], 0.9);
}

TEST(ElasticScores, AgreeWithAPlainSumOverEachRegion) {
  cv::RNG random(4);
  std::vector<cv::Mat1f> shifted(3);
  for (cv::Mat1f& cells : shifted) {
    cells.create(kDirections, kCells);
    random.fill(cells, cv::RNG::NORMAL, 0, 1);
  }
  Descriptor bytes(1, kDirections * kCells);
  random.fill(bytes, cv::RNG::UNIFORM, 0, 256);
  const cv::Mat1f photo = unit_vector(bytes[0], bytes.cols).reshape(1, kDirections);
  const cv::Mat1f down = region_shares(kCellsDown);
  const cv::Mat1f across = region_shares(kCellsAcross);
  double plain = 0;
  for (int y = 0; y < down.rows; ++y) {
    for (int x = 0; x < across.rows; ++x) {
      const cv::Mat1f region = down.row(y).t() * across.row(x);
      const cv::Mat1f part = photo.mul(cv::repeat(region.reshape(1, 1), kDirections, 1));
      plain += std::max({part.dot(shifted[0]), part.dot(shifted[1]), part.dot(shifted[2])});
    }
  }
  EXPECT_NEAR(elastic_scores(shifted, rows_of(bytes))[0], plain, 1e-4);
}

TEST(HeadCutter, UndoesAChangeOfProportions) {
  const cv::Mat3b picture = read_picture(hopper_file());
  const Face face = largest_face(picture);
  const cv::Matx23d stretch(1, 0.05, 0, 0, 1.15, -30);
  cv::Mat3b stretched;
  cv::warpAffine(picture, stretched, stretch, picture.size());
  Face long_face{transformed(stretch, face.eyes), {}};
  const HeadCutter cutter(shape_of(face));
  const cv::Mat1f original = cutter.cut(picture, face).grey;
  EXPECT_GT(mean_difference(cutter.cut(stretched, long_face).grey, original), 10);
  cv::transform(face.landmarks, long_face.landmarks, stretch);
  EXPECT_LT(mean_difference(cutter.cut(stretched, long_face).grey, original), 2);
}

TEST(Cues, ProportionsIgnoreAStretchedScanButNotALowerMouth) {
  const cv::Mat3b photo = read_picture(hopper_file());
  const Face face = largest_face(photo);
  const auto proportions = [&](const Face& shape) {
    return averages().cues[kProportionsCue](
        measure_cue(kProportionsCue, photo, shape, false, averages().shape), false);
  };
  const Face stretched = transformed(cv::Matx23d(1.2, 0.1, 5, 0, 0.9, 0), std::vector{face})[0];
  EXPECT_GT(proportions(face).dot(proportions(stretched)), 0.999);
  Face longer = face;
  for (cv::Point2f& point : longer.landmarks)
    point.y += point.y > on_face(face.eyes, {0, 0.9F}).y ? 8 : 0;
  EXPECT_LT(proportions(face).dot(proportions(longer)), 0.9);
}

}  // namespace
}  // namespace facesketch
