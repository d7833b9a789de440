// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/archive.h"

#include <cmath>
#include <cstring>
#include <opencv2/core.hpp>

#include "core/base/safe_write.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

constexpr FileKind kKind{"TESTFILE", 2};

Archive sample() {
  Archive archive;
  archive.texts = {{"empty", ""}, {"name", std::string("Zoë\0!", 6)}};
  archive.arrays["bytes"] = cv::Mat3b(4, 5, {1, 2, 3})({1, 1, 3, 2});
  archive.arrays["floats"] = (cv::Mat1f(1, 3) << 0.5F, -1e30F, 7);
  archive.arrays["integers"] = cv::Mat2i(2, 1, {-4, 1 << 30});
  archive.arrays["none"] = cv::Mat1f(0, 7);
  return archive;
}

class ArchiveTest : public testing::Test {
 protected:
  ArchiveTest() {
    write_archive(file_, kKind, sample(), {});
    bytes_ = file_bytes(file_);
  }

  // Reads a file that holds `bytes`.
  std::function<void()> reading(const std::string& bytes) {
    std::filesystem::remove(file_);
    write_file(file_, bytes);
    return [this] { read_archive(file_, kKind); };
  }

  [[nodiscard]] std::string sealed_with(size_t offset, std::uint32_t value) const {
    std::string bytes = bytes_;
    std::memcpy(&bytes[offset], &value, sizeof value);
    seal_archive(bytes);
    return bytes;
  }

  ScratchFolder folder_;
  std::filesystem::path file_ = folder_ / "test.fsm";
  std::string bytes_;
};

TEST_F(ArchiveTest, SurvivesWriteAndRead) {
  const ArchiveFile read = read_archive(file_, kKind);
  EXPECT_EQ(read.version, 2);
  EXPECT_EQ(read.archive.texts, sample().texts);
  EXPECT_EQ(read.archive.arrays.size(), 4U);
  for (const Archive written = sample(); const auto& [name, array] : written.arrays) {
    const cv::Mat& found = read.archive.array(name, array.type(), array.rows, array.cols);
    EXPECT_TRUE(array.empty() || mean_difference(found, array) == 0) << name;
  }
}

TEST_F(ArchiveTest, TheBytesAreTheSameOnEveryMachine) {
  EXPECT_EQ(read_archive(file_, kKind).checksum, "15bee932b65748fb20fa709c9eb34af4");
}

TEST_F(ArchiveTest, AnArrayOutlivesItsArchiveAndItsFile) {
  const cv::Mat1f part = read_archive(file_, kKind).archive.array("floats", CV_32F).colRange(1, 3);
  write_archive(file_, kKind, {}, {});
  EXPECT_EQ(part(1), 7);
}

TEST_F(ArchiveTest, AnEntryOfAnotherShapeIsRefused) {
  const Archive archive = sample();
  const auto getting = [&](const std::string& name, int type, int rows, int cols) {
    return [=] { static_cast<void>(archive.array(name, type, rows, cols)); };
  };
  EXPECT_TRUE(fails_with(getting("gone", CV_32F, -1, -1), Fault::kDamaged, {"gone"}));
  EXPECT_TRUE(fails_with(getting("floats", CV_32S, -1, -1), Fault::kDamaged, {"floats"}));
  EXPECT_TRUE(fails_with(getting("floats", CV_32F, 2, -1), Fault::kDamaged));
  EXPECT_TRUE(fails_with(getting("floats", CV_32F, -1, 4), Fault::kDamaged));
  EXPECT_TRUE(fails_with([&] { static_cast<void>(archive.text("floats")); }, Fault::kDamaged));
}

TEST_F(ArchiveTest, AnArrayThatIsLeftInTheFileIsVerifiedAndReadByRows) {
  cv::Mat1b bytes(3000, 100);
  cv::RNG(1).fill(bytes, cv::RNG::UNIFORM, 0, 256);
  const FileKind kind{"TESTFILE", 1};
  write_archive(file_, kind, {{{"large", bytes}, {"small", bytes.row(7)}}, {}}, {});
  const ArchiveFile read = read_archive(file_, kind, "large");
  EXPECT_EQ(mean_difference(read.archive.array("small", CV_8U), bytes.row(7)), 0);
  const std::vector<StoredRow> rows = {{&read.left, 5}, {&read.left, 6}, {&read.left, 2999}};
  for (const int width : {100, 104}) {
    const cv::Mat1b found = read_rows(rows, width, 9);
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(mean_difference(found.row(i).colRange(0, 100), bytes.row(rows[i].number)), 0);
      EXPECT_TRUE(std::all_of(found[i] + 100, found[i] + width, [](int x) { return x == 9; }));
    }
  }
  std::string changed = file_bytes(file_);
  changed[200'000] ^= 1;
  write_file(file_, changed);
  EXPECT_TRUE(
      fails_with([&] { read_archive(file_, kind, "large"); }, Fault::kDamaged, {"checksum"}));
}

TEST_F(ArchiveTest, EveryCutIsNamed) {
  for (size_t length = 1; length < bytes_.size(); length += length < 50 ? 1 : 17) {
    ASSERT_TRUE(
        fails_with(reading(bytes_.substr(0, length)), Fault::kDamaged, {"test.fsm", "cut short"}))
        << length;
  }
  EXPECT_TRUE(fails_with(reading(""), Fault::kDamaged, {"test.fsm", "empty"}));
}

TEST_F(ArchiveTest, EveryChangedByteIsNoticed) {
  for (size_t i = 0; i < bytes_.size(); ++i) {
    std::string changed = bytes_;
    changed[i] ^= 1;
    ASSERT_THROW(reading(changed)(), Error) << i;
  }
  EXPECT_TRUE(fails_with(reading(bytes_ + "x"), Fault::kDamaged, {"test.fsm", "checksum"}));
}

TEST_F(ArchiveTest, MissingForeignNewerAndOversizedFilesAreNamed) {
  EXPECT_TRUE(fails_with([&] { read_archive(folder_ / "gone.fsm", kKind); }, Fault::kFile,
                         {"gone.fsm", "No such file"}));
  EXPECT_TRUE(fails_with(
      [&] {
        read_archive(file_, {"ELSEFILE", 2});
      },
      Fault::kDamaged, {"test.fsm", "not the kind"}));
  EXPECT_TRUE(fails_with(
      [&] {
        read_archive(file_, {"TESTFILE", 1});
      },
      Fault::kUnsuited, {"test.fsm", "newer", "Upgrade"}));
  std::filesystem::resize_file(file_, kKind.max_bytes + 1);
  EXPECT_TRUE(
      fails_with([&] { read_archive(file_, kKind); }, Fault::kLimit, {"test.fsm", "limit"}));
}

TEST_F(ArchiveTest, WhatCouldNotBeReadBackIsNotWritten) {
  EXPECT_TRUE(fails_with(
      [&] {
        write_archive(file_, {"TESTFILE", 2, 100}, sample(), {});
      },
      Fault::kLimit));
  EXPECT_EQ(file_bytes(file_), bytes_);
}

TEST_F(ArchiveTest, SizesAreCheckedEvenWhenTheChecksumIsRight) {
  const size_t entry_count = 28;
  const size_t shape = bytes_.find("floats") + 112;
  for (const size_t offset : {entry_count, shape, shape + 4, shape + 8, shape + 12}) {
    for (const std::uint32_t value : {1000U, 0x7fffffffU, 0xffffffffU}) {
      EXPECT_TRUE(fails_with(reading(sealed_with(offset, value)), Fault::kDamaged,
                             {"test.fsm", "malformed"}))
          << offset << " " << value;
    }
  }
}

TEST_F(ArchiveTest, NumbersThatAreNotFiniteAreRefused) {
  for (const float number : {NAN, INFINITY, -INFINITY}) {
    cv::Mat1f floats(3, 11, 1.0F);
    floats(2, 10) = number;
    write_archive(file_, kKind, {{{"weights", floats}}, {}}, {});
    EXPECT_TRUE(fails_with([&] { read_archive(file_, kKind); }, Fault::kDamaged,
                           {"test.fsm", "weights", "not finite"}));
  }
}

}  // namespace
}  // namespace facesketch
