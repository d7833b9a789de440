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

// All the sums stay in registers. A tap's weights are `step` floats after the last one's.
template <int kOutputs>
HWY_INLINE void sum_block(const Taps& taps, int position, const float* weights, int step,
                          const float* bias, float* result) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  hn::Vec<Floats> sums[kOutputs][kVectors];
  for (int o = 0; o < kOutputs; ++o) {
    for (auto& sum : sums[o]) sum = hn::Set(d, bias[o]);
  }
  for (const int offset : taps.offsets) {
    const float* input = taps.input + offset + position;
    const auto first = hn::LoadU(d, input);
    const auto second = hn::LoadU(d, input + lanes);
    const auto third = hn::LoadU(d, input + 2 * lanes);
#pragma GCC unroll 8
    for (int o = 0; o < kOutputs; ++o) {
      const auto weight = hn::Set(d, weights[o]);
      sums[o][0] = hn::MulAdd(weight, first, sums[o][0]);
      sums[o][1] = hn::MulAdd(weight, second, sums[o][1]);
      sums[o][2] = hn::MulAdd(weight, third, sums[o][2]);
    }
    weights += step;
  }
  for (int o = 0; o < kOutputs; ++o) {
    for (int v = 0; v < kVectors; ++v) {
      hn::StoreU(sums[o][v], d, result + o * taps.positions + position + v * lanes);
    }
  }
}

void sum_taps(const Taps& taps, const float* weights, std::span<const float> bias, float* result) {
  // Only AVX-512 has the registers for a whole block.
  constexpr int kAtOnce = HWY_MAX_BYTES >= 64 ? kOutputBlock : kOutputBlock / 2;
  const int outputs = static_cast<int>(bias.size());
  const int count = static_cast<int>(taps.offsets.size());
  const int stride = kVectors * static_cast<int>(hn::Lanes(Floats()));
  for (int position = 0; position < taps.positions; position += stride) {
    if (outputs == 1) sum_block<1>(taps, position, weights, 1, bias.data(), result);
    for (int o = 0; o + kAtOnce <= outputs; o += kAtOnce) {
      const int within = o % kOutputBlock;
      sum_block<kAtOnce>(taps, position, weights + (o - within) * count + within, kOutputBlock,
                         &bias[o], result + o * taps.positions);
    }
  }
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(sum_taps);

void sum_taps(const Taps& taps, const float* weights, std::span<const float> bias, float* result) {
  HWY_DYNAMIC_DISPATCH(sum_taps)(taps, weights, bias, result);
}

}  // namespace facesketch
#endif
