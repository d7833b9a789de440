// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/index_file.h"

#include <opencv2/core.hpp>

#include "core/base/archive.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

class IndexFile : public testing::Test {
 protected:
  IndexFile() {
    cv::RNG(1).fill(descriptors_, cv::RNG::UNIFORM, 0, 256);
    write_index(path_, {"style", "abc", {MatcherKind::kSrc, true}, 16},
                {{"/b.jpg", "1 2", "ff", "", eyes_, descriptors_.data()},
                 {"/a.jpg", "", "", "It is empty.", {}}});
  }

  // Reads the index after a change that keeps its checksum right.
  testing::AssertionResult is_refused_after(const std::function<void(Archive&)>& change) {
    constexpr FileKind kKind{"FSKINDEX", 3};
    Archive archive = read_archive(path_, kKind).archive;
    for (auto& [name, array] : archive.arrays) array = array.clone();
    change(archive);
    write_archive(folder_ / "bad.fsi", kKind, archive, {.owner_only = true});
    return fails_with([&] { read_index(folder_ / "bad.fsi"); }, Fault::kDamaged, {"bad.fsi"});
  }

  ScratchFolder folder_;
  std::filesystem::path path_ = folder_ / "gallery.fsi";
  std::vector<Eyes> eyes_ = {{{1, 2}, {9, 3}}, {{21, 2}, {29.5F, 3}}};
  std::vector<uint8_t> descriptors_ = std::vector<uint8_t>(32);
};

TEST_F(IndexFile, SurvivesWriteAndReadInOrderOfPath) {
  const Index index = read_index(path_);
  EXPECT_EQ(index.origin.options, (IndexOptions{MatcherKind::kSrc, true}));
  ASSERT_EQ(index.entries.size(), 2);
  EXPECT_EQ(index.entries[0].reason, "It is empty.");
  const IndexEntry& entry = index.entries[1];
  EXPECT_EQ(entry.path, "/b.jpg");
  EXPECT_EQ(std::vector(entry.eyes.begin(), entry.eyes.end()), eyes_);
  EXPECT_EQ(std::vector(entry.descriptors, entry.descriptors + 32), descriptors_);
}

TEST_F(IndexFile, IsReadableByItsOwnerOnly) {
  using std::filesystem::perms;
  EXPECT_EQ(status(path_).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(IndexFile, IsRefusedWithAnArrayMissingOrShort) {
  for (const char* name : {"settings", "pictures", "face-counts", "eyes", "descriptors"}) {
    EXPECT_TRUE(is_refused_after([&](Archive& a) { a.arrays.erase(name); })) << name;
    EXPECT_TRUE(is_refused_after([&](Archive& a) { a.arrays[name].pop_back(); })) << name;
  }
}

TEST_F(IndexFile, IsRefusedWithAValueOutOfRange) {
  for (const int value : {-1, 3, INT_MAX, INT_MIN}) {
    for (int i = 0; i < 3; ++i) {
      EXPECT_TRUE(is_refused_after([&](Archive& a) { a.arrays["settings"].at<int>(i) = value; }));
    }
    EXPECT_TRUE(is_refused_after([&](Archive& a) { a.arrays["face-counts"].at<int>(1) = value; }));
  }
  for (const float value : {NAN, 1e30F}) {
    EXPECT_TRUE(is_refused_after([&](Archive& a) { a.arrays["eyes"].at<float>(0, 0) = value; }));
  }
  EXPECT_TRUE(is_refused_after([](Archive& a) { a.arrays["eyes"] = 5; }));
}

TEST_F(IndexFile, IsRefusedWithAPathTwice) {
  EXPECT_TRUE(is_refused_after([](Archive& a) { a.arrays["pictures"].at<uint8_t>(1) = 'b'; }));
}

TEST_F(IndexFile, HoldsNoMoreFacesThanTheLimit) {
  const std::vector<Eyes> crowd(kMaxIndexedFaces + 1, eyes_[0]);
  const auto write = [&] { write_index(path_, {"", "", {}, 16}, {{"/a.jpg", "", "", "", crowd}}); };
  EXPECT_TRUE(fails_with(write, Fault::kLimit, {"1000000", "parts"}));
  EXPECT_TRUE(is_refused_after([&](Archive& a) {
    a.arrays["eyes"] = cv::repeat(a.arrays["eyes"].row(0), kMaxIndexedFaces + 1, 1);
    a.arrays["descriptors"] = cv::Mat::zeros(kMaxIndexedFaces + 1, 16, CV_8U);
    a.arrays["face-counts"].at<int>(1) = kMaxIndexedFaces + 1;
  }));
}

}  // namespace
}  // namespace facesketch
