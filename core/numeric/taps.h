// SPDX-License-Identifier: GPL-3.0-or-later
// The inner loop of a convolution, compiled for several instruction sets and chosen at run time.
#pragma once

#include <span>

namespace facesketch {

// sum_taps works on this many outputs and positions at a time, or on a divisor of them.
inline constexpr int kOutputBlock = 8;
inline constexpr int kPositionBlock = 16;

constexpr int round_up(int count, int block) { return (count + block - 1) / block * block; }

// The room for a plane of input: an odd number of cache lines, or the planes would all compete for
// the same few.
constexpr int plane_step(int values) { return round_up(values, 32) + 16; }

// Where sum_taps finds a weight. There is one output, or a multiple of kOutputBlock; the weights of
// each such block of outputs are stored together, tap by tap.
constexpr int weight_place(int output, int outputs, int tap, int taps) {
  const int within = output % kOutputBlock;
  return (output - within) * taps + tap * (outputs == 1 ? 1 : kOutputBlock) + within;
}

struct Taps {
  const float* input;
  std::span<const int> offsets;  // in `input`, of each tap at position 0
  int positions;                 // a multiple of kPositionBlock
};

// For each output and position p, always added in this order:
//   result[output * result_step + p] =
//       bias[output] + the sum over taps t of weight * input[offsets[t] + p]
void sum_taps(const Taps& taps, const float* weights, std::span<const float> bias, float* result,
              int result_step);

// The gradient of those sums: adds to each weight, stored as above, the sum over positions of its
// input times `errors`[output * positions + p]. The taps are a multiple of three.
void add_weight_gradients(const Taps& taps, const float* errors, int outputs, float* gradients);

}  // namespace facesketch
