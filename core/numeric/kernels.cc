// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facesketch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<int16_t, kLanes>;
using Bytes = hn::Rebind<uint8_t, Shorts>;
using Ints = hn::RepartitionToWide<Shorts>;

HWY_INLINE hn::Vec<Shorts> widened(const uint8_t* bytes) {
  return hn::PromoteTo(Shorts(), hn::LoadU(Bytes(), bytes));
}

HWY_INLINE hn::Vec<Shorts> difference(const WidePatch& patch, int row, int i, const uint8_t* other,
                                      size_t step) {
  const Shorts d;
  return hn::Sub(hn::LoadU(d, patch.values + row * patch.length + i),
                 hn::And(widened(other + row * step + i), hn::LoadU(d, patch.keep + i)));
}

// Each product goes to one lane or another of the sums.
template <typename Wide, typename Vector>
HWY_INLINE hn::Vec<Wide> add_products(Wide wide, Vector a, Vector b, hn::Vec<Wide> sums) {
  auto odd = hn::Zero(wide);
  const auto even = hn::ReorderWidenMulAccumulate(wide, a, b, sums, odd);
  return hn::Add(even, odd);
}

template <typename Wide>
HWY_INLINE int total(Wide wide, hn::Vec<Wide> sums) {
  return hn::GetLane(hn::SumOfLanes(wide, sums));
}

int patch_distance(const WidePatch& patch, const uint8_t* other, size_t step) {
  const int lanes = static_cast<int>(hn::Lanes(Shorts()));
  auto sums = hn::Zero(Ints());
  for (int i = 0; i < patch.length; i += lanes) {
    const auto keep = hn::LoadU(Shorts(), patch.keep + i);
    const int16_t* own = patch.values + i;
    const uint8_t* theirs = other + i;
    for (int row = 0; row < patch.rows; ++row, own += patch.length, theirs += step) {
      const auto gap = hn::Sub(hn::LoadU(Shorts(), own), hn::And(widened(theirs), keep));
      sums = add_products(Ints(), gap, gap, sums);
    }
  }
  return total(Ints(), sums);
}

// Two rows by two columns at a time, so that each load is used twice.
void difference_gram(const WidePatch& patch, std::span<const uint8_t* const> others, size_t step,
                     int16_t* scratch, double* gram) {
  const hn::CappedTag<int16_t, 2 * kLanes> d;
  const hn::RepartitionToWide<decltype(d)> wide;
  const size_t size = patch.scratch_size();
  const size_t count = others.size();
  for (size_t a = 0; a < count; ++a) {
    int16_t* gaps = scratch + a * size;
    std::fill_n(gaps + size - kLanes, kLanes, 0);
    for (int row = 0; row < patch.rows; ++row) {
      for (int i = 0; i < patch.length; i += static_cast<int>(hn::Lanes(Shorts()))) {
        hn::StoreU(difference(patch, row, i, others[a], step), Shorts(),
                   gaps + row * patch.length + i);
      }
    }
  }
  for (size_t a = 0; a < count; a += 2) {
    for (size_t b = 0; b <= a; b += 2) {
      const size_t next_a = std::min(a + 1, count - 1);
      const size_t next_b = std::min(b + 1, count - 1);
      auto first = hn::Zero(wide);
      auto second = first;
      auto third = first;
      auto fourth = first;
      for (size_t i = 0; i < size; i += hn::Lanes(d)) {
        const auto row = hn::LoadU(d, scratch + a * size + i);
        const auto next_row = hn::LoadU(d, scratch + next_a * size + i);
        const auto column = hn::LoadU(d, scratch + b * size + i);
        const auto next_column = hn::LoadU(d, scratch + next_b * size + i);
        first = add_products(wide, row, column, first);
        second = add_products(wide, row, next_column, second);
        third = add_products(wide, next_row, column, third);
        fourth = add_products(wide, next_row, next_column, fourth);
      }
      const auto put = [&](size_t y, size_t x, int sum) {
        gram[y * count + x] = gram[x * count + y] = sum;
      };
      put(a, b, total(wide, first));
      put(a, next_b, total(wide, second));
      put(next_a, b, total(wide, third));
      put(next_a, next_b, total(wide, fourth));
    }
  }
}

void keep_nearer(std::span<const uint8_t> values, const int* offsets, const uint8_t* cells,
                 int count, uint16_t place, uint16_t* least, uint16_t* where) {
  const Shorts d;
  const hn::RebindToUnsigned<Shorts> u;
  for (int e = 0; e < count; e += static_cast<int>(hn::Lanes(d))) {
    auto sum = hn::Zero(u);
    for (size_t i = 0; i < values.size(); ++i) {
      const auto gap =
          hn::ShiftLeft<7>(hn::Sub(widened(cells + offsets[i] + e), hn::Set(d, values[i])));
      sum = hn::SaturatedAdd(sum, hn::BitCast(u, hn::MulHigh(gap, gap)));
    }
    const auto before = hn::LoadU(u, least + e);
    const auto after = hn::Min(sum, before);
    hn::StoreU(after, u, least + e);
    hn::StoreU(hn::IfThenElse(hn::Eq(after, before), hn::LoadU(u, where + e), hn::Set(u, place)), u,
               where + e);
  }
}

void add_weighted_bytes(std::span<const uint8_t* const> rows, size_t offset, const float* weights,
                        std::span<float> sum) {
  const hn::CappedTag<float, kLanes> d;
  const hn::RebindToSigned<decltype(d)> whole;
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= sum.size(); i += hn::Lanes(d)) {
    auto total = hn::LoadU(d, &sum[i]);
    for (size_t row = 0; row < rows.size(); ++row) {
      const auto values =
          hn::ConvertTo(d, hn::PromoteTo(whole, hn::LoadU(bytes, rows[row] + offset + i)));
      total = hn::MulAdd(hn::Set(d, weights[row]), values, total);
    }
    hn::StoreU(total, d, &sum[i]);
  }
  for (size_t row = 0; i < sum.size() && row < rows.size(); ++row) {
    for (size_t j = i; j < sum.size(); ++j)
      sum[j] += weights[row] * static_cast<float>(rows[row][offset + j]);
  }
}

void weigh_rows(const float* matrix, std::span<const float> weights, std::span<float> sum) {
  const hn::CappedTag<float, kLanes> d;
  const size_t lanes = hn::Lanes(d);
  const size_t length = sum.size();
  size_t i = 0;
  // Four sums at once hide the latency of the additions.
  for (; i + 4 * lanes <= length; i += 4 * lanes) {
    auto first = hn::Zero(d);
    auto second = first;
    auto third = first;
    auto fourth = first;
    for (size_t row = 0; row < weights.size(); ++row) {
      const auto weight = hn::Set(d, weights[row]);
      const float* values = matrix + row * length + i;
      first = hn::MulAdd(weight, hn::LoadU(d, values), first);
      second = hn::MulAdd(weight, hn::LoadU(d, values + lanes), second);
      third = hn::MulAdd(weight, hn::LoadU(d, values + 2 * lanes), third);
      fourth = hn::MulAdd(weight, hn::LoadU(d, values + 3 * lanes), fourth);
    }
    hn::StoreU(first, d, &sum[i]);
    hn::StoreU(second, d, &sum[i + lanes]);
    hn::StoreU(third, d, &sum[i + 2 * lanes]);
    hn::StoreU(fourth, d, &sum[i + 3 * lanes]);
  }
  for (size_t j = i; j < length; ++j) sum[j] = 0;
  for (size_t row = 0; i < length && row < weights.size(); ++row) {
    for (size_t j = i; j < length; ++j) sum[j] += weights[row] * matrix[row * length + j];
  }
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(patch_distance);
HWY_EXPORT(difference_gram);
HWY_EXPORT(keep_nearer);
HWY_EXPORT(add_weighted_bytes);
HWY_EXPORT(weigh_rows);

int patch_distance(const WidePatch& patch, const uint8_t* other, size_t step) {
  return HWY_DYNAMIC_DISPATCH(patch_distance)(patch, other, step);
}

void difference_gram(const WidePatch& patch, std::span<const uint8_t* const> others, size_t step,
                     int16_t* scratch, double* gram) {
  HWY_DYNAMIC_DISPATCH(difference_gram)(patch, others, step, scratch, gram);
}

void keep_nearer(std::span<const uint8_t> values, const int* offsets, const uint8_t* cells,
                 int count, uint16_t place, uint16_t* least, uint16_t* where) {
  HWY_DYNAMIC_DISPATCH(keep_nearer)(values, offsets, cells, count, place, least, where);
}

void add_weighted_bytes(std::span<const uint8_t* const> rows, size_t offset, const float* weights,
                        std::span<float> sum) {
  HWY_DYNAMIC_DISPATCH(add_weighted_bytes)(rows, offset, weights, sum);
}

void weigh_rows(const float* matrix, std::span<const float> weights, std::span<float> sum) {
  HWY_DYNAMIC_DISPATCH(weigh_rows)(matrix, weights, sum);
}

}  // namespace facesketch
#endif
