// SPDX-License-Identifier: GPL-3.0-or-later
// An array of bytes that is too large to keep in memory, and is read from its file as needed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>

#include "core/base/files.h"

namespace facesketch {

struct StoredArray {
  std::filesystem::path path;
  std::string stamp;  // of the file, when it was verified
  std::uint64_t offset = 0;
  cv::Size size;
};

struct StoredRow {
  const StoredArray* array = nullptr;
  int number = 0;
};

// Reads rows into matrices of one width. A shorter row is made up with `filler`. For one thread.
class RowReader {
 public:
  RowReader(int width, uint8_t filler) : width_(width), filler_(filler) {}

  // The next call overwrites the result.
  const cv::Mat1b& read(std::span<const StoredRow> rows);
  // Throws if a file has changed, in which case what was read is of no use.
  void check() const;

 private:
  int width_;
  uint8_t filler_;
  cv::Mat1b rows_;
  const StoredArray* open_ = nullptr;  // one at a time, as a gallery may have thousands of parts
  std::unique_ptr<PartReader> file_;
};

// The same in one go.
cv::Mat1b read_rows(std::span<const StoredRow> rows, int width, uint8_t filler);

}  // namespace facesketch
