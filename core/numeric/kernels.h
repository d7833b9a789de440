// SPDX-License-Identifier: GPL-3.0-or-later
// The inner loops of synthesis, each compiled for several instruction sets and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace facesketch {

// The kernels on bytes work this many at a time, and may read that far past the end of a row.
inline constexpr int kLanes = 16;

constexpr int padded_to_lanes(int count) { return (count + kLanes - 1) / kLanes * kLanes; }

// A patch of an 8-bit picture, widened so that it can be compared with many others.
struct WidePatch {
  const int16_t* values;  // `rows` rows of `length`, zero in the padding
  const int16_t* keep;    // one row: all bits set for a value, zero for padding
  int rows;
  int length;  // a multiple of kLanes

  [[nodiscard]] size_t scratch_size() const {
    return size_t{2} * padded_to_lanes(rows * length / 2);
  }
};

// The squared distance from `patch` to the one at `other`, whose rows are `step` bytes apart.
int patch_distance(const WidePatch& patch, const uint8_t* other, size_t step);

// The dot products of the differences between `patch` and each of `others`, row by row into `gram`.
// `scratch` has the patch's scratch_size() for each.
void difference_gram(const WidePatch& patch, std::span<const uint8_t* const> others, size_t step,
                     int16_t* scratch, double* gram);

// Compares `values` with `count` descriptors (a multiple of kLanes), where value i of descriptor e
// is cells[offsets[i] + e]. Where the distance is below least[e], it replaces it and where[e]
// becomes `place`. The distance is the sum of the floors of quarter squares, at most 65535.
void keep_nearer(std::span<const uint8_t> values, const int* offsets, const uint8_t* cells,
                 int count, uint16_t place, uint16_t* least, uint16_t* where);

// Adds to `sum` the bytes at `offset` from each of `rows`, times their `weights`.
void add_weighted_bytes(std::span<const uint8_t* const> rows, size_t offset, const float* weights,
                        std::span<float> sum);

// The sum of the rows of `matrix`, each `sum.size()` long, times their `weights`.
void weigh_rows(const float* matrix, std::span<const float> weights, std::span<float> sum);

}  // namespace facesketch
