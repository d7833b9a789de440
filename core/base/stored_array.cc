// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/stored_array.h"

#include <algorithm>
#include <utility>

namespace facesketch {

const cv::Mat1b& RowReader::read(std::span<const StoredRow> rows) {
  rows_.create(static_cast<int>(rows.size()), width_);
  for (int first = 0, end = 0; first < rows_.rows; first = end) {
    const auto [array, number] = rows[first];
    const int stored = array->size.width;
    CV_Assert(stored <= width_);
    // Whole rows that follow each other are read at once.
    for (++end; end < rows_.rows && stored == width_; ++end) {
      if (rows[end].array != array || rows[end].number != number + end - first) break;
    }
    const std::span bytes(rows_[first], static_cast<size_t>(end - first) * stored);
    if (std::exchange(open_, array) != array) {
      check();
      file_ = std::make_unique<PartReader>(array->path, array->stamp);
    }
    file_->read(array->offset + static_cast<std::uint64_t>(number) * stored,
                std::as_writable_bytes(bytes));
    std::fill_n(rows_[first] + stored, width_ - stored, filler_);
  }
  return rows_;
}

void RowReader::check() const {
  if (file_) file_->check();
}

cv::Mat1b read_rows(std::span<const StoredRow> rows, int width, uint8_t filler) {
  RowReader reader(width, filler);
  cv::Mat1b result = reader.read(rows);
  reader.check();
  return result;
}

}  // namespace facesketch
