// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/taps.h"

// The sums are held in arrays of vectors, which instruction sets of unknown width do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/taps.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facesketch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
constexpr int kVectors = 3;
// Only AVX-512 has the registers for a whole block.
constexpr int kAtOnce = HWY_MAX_BYTES >= 64 ? kOutputBlock : kOutputBlock / 2;

// All the sums stay in registers.
template <int kOutputs, int kWidth>
HWY_INLINE void sum_block(const Taps& taps, int position, const float* weights, const float* bias,
                          float* result, int result_step) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  hn::Vec<Floats> sums[kOutputs][kWidth];
  for (int o = 0; o < kOutputs; ++o) {
    for (auto& sum : sums[o]) sum = hn::Set(d, bias[o]);
  }
  for (const int offset : taps.offsets) {
    hn::Vec<Floats> inputs[kWidth];
#pragma GCC unroll 8
    for (int v = 0; v < kWidth; ++v)
      inputs[v] = hn::LoadU(d, taps.input + offset + position + v * lanes);
#pragma GCC unroll 8
    for (int o = 0; o < kOutputs; ++o) {
      const auto weight = hn::Set(d, weights[o]);
#pragma GCC unroll 8
      for (int v = 0; v < kWidth; ++v) sums[o][v] = hn::MulAdd(weight, inputs[v], sums[o][v]);
    }
    weights += kOutputs == 1 ? 1 : kOutputBlock;
  }
  for (int o = 0; o < kOutputs; ++o) {
    for (int v = 0; v < kWidth; ++v) {
      hn::StoreU(sums[o][v], d, result + o * result_step + position + v * lanes);
    }
  }
}

// Goes on from `position` by `kWidth` vectors at a time, and returns where fewer are left.
template <int kOutputs, int kWidth>
HWY_INLINE int sum_from(int position, const Taps& taps, const float* weights,
                        std::span<const float> bias, float* result, int result_step) {
  const int outputs = static_cast<int>(bias.size());
  const int count = static_cast<int>(taps.offsets.size());
  const int stride = kWidth * static_cast<int>(hn::Lanes(Floats()));
  for (; position + stride <= taps.positions; position += stride) {
    for (int o = 0; o < outputs; o += kOutputs) {
      sum_block<kOutputs, kWidth>(taps, position, weights + weight_place(o, outputs, 0, count),
                                  &bias[o], result + o * result_step, result_step);
    }
  }
  return position;
}

void sum_taps(const Taps& taps, const float* weights, std::span<const float> bias, float* result,
              int result_step) {
  // With fewer than eight sums under way, each would wait for its own last step.
  int done = 0;
  if (bias.size() == 1) {
    done = sum_from<1, 8>(done, taps, weights, bias, result, result_step);
    done = sum_from<1, 2>(done, taps, weights, bias, result, result_step);
    sum_from<1, 1>(done, taps, weights, bias, result, result_step);
  } else {
    done = sum_from<kAtOnce, kVectors>(done, taps, weights, bias, result, result_step);
    done = sum_from<kAtOnce, 2>(done, taps, weights, bias, result, result_step);
    sum_from<kOutputBlock, 1>(done, taps, weights, bias, result, result_step);
  }
}

template <int kOutputs>
HWY_INLINE void add_block_gradients(const Taps& taps, int tap, const float* errors, int step,
                                    float* gradients) {
  const Floats d;
  hn::Vec<Floats> sums[kOutputs][kVectors];
  for (auto& row : sums) {
    for (auto& sum : row) sum = hn::Zero(d);
  }
  for (int p = 0; p < taps.positions; p += static_cast<int>(hn::Lanes(d))) {
    const auto first = hn::LoadU(d, taps.input + taps.offsets[tap] + p);
    const auto second = hn::LoadU(d, taps.input + taps.offsets[tap + 1] + p);
    const auto third = hn::LoadU(d, taps.input + taps.offsets[tap + 2] + p);
#pragma GCC unroll 8
    for (int o = 0; o < kOutputs; ++o) {
      const auto error = hn::LoadU(d, errors + o * taps.positions + p);
      sums[o][0] = hn::MulAdd(error, first, sums[o][0]);
      sums[o][1] = hn::MulAdd(error, second, sums[o][1]);
      sums[o][2] = hn::MulAdd(error, third, sums[o][2]);
    }
  }
  for (int o = 0; o < kOutputs; ++o) {
    for (int v = 0; v < kVectors; ++v)
      gradients[(tap + v) * step + o] += hn::GetLane(hn::SumOfLanes(d, sums[o][v]));
  }
}

void add_weight_gradients(const Taps& taps, const float* errors, int outputs, float* gradients) {
  const int count = static_cast<int>(taps.offsets.size());
  for (int tap = 0; outputs == 1 && tap < count; tap += kVectors)
    add_block_gradients<1>(taps, tap, errors, 1, gradients);
  for (int o = 0; o + kAtOnce <= outputs; o += kAtOnce) {
    for (int tap = 0; tap < count; tap += kVectors) {
      add_block_gradients<kAtOnce>(taps, tap, errors + o * taps.positions, kOutputBlock,
                                   gradients + weight_place(o, outputs, 0, count));
    }
  }
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(sum_taps);

void sum_taps(const Taps& taps, const float* weights, std::span<const float> bias, float* result,
              int result_step) {
  HWY_DYNAMIC_DISPATCH(sum_taps)(taps, weights, bias, result, result_step);
}

HWY_EXPORT(add_weight_gradients);

void add_weight_gradients(const Taps& taps, const float* errors, int outputs, float* gradients) {
  HWY_DYNAMIC_DISPATCH(add_weight_gradients)(taps, errors, outputs, gradients);
}

}  // namespace facesketch
#endif
