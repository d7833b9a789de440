// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/memory.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace facesketch {

namespace {

[[maybe_unused]] void* reserve = nullptr;

}  // namespace

std::shared_ptr<void> large_buffer(size_t size) {
  constexpr size_t kHugePage = size_t{2} << 20;
  constexpr std::align_val_t kAlignment{kHugePage};
  const size_t rounded = (size + kHugePage - 1) / kHugePage * kHugePage;
  void* buffer = operator new(rounded, kAlignment);
#ifdef __GLIBC__
  madvise(buffer, rounded, MADV_HUGEPAGE);
#endif
  return {buffer, [](void* own) { operator delete(own, kAlignment); }};
}

// The heap grows once by a reserve, which costs only addresses until it is used. What does not fit
// in it is mapped and given back as usual.
void prepare_heap() {
#if defined(__GLIBC__) && defined(__LP64__)
  constexpr int kReserve = 640 << 20;
  constexpr int kUsualPadding = 128 << 10;
  constexpr int kThreadsInAnArena = 4;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) return;
  }
  mallopt(M_ARENA_MAX,
          std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / kThreadsInAnArena));
  mallopt(M_TRIM_THRESHOLD, 2 * kReserve);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  char* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, kReserve);
  void* volatile growth = std::malloc(size_t{4} << 20);
  std::free(growth);
  mallopt(M_TOP_PAD, kUsualPadding);
  if (static_cast<char*>(sbrk(0)) - start >= kReserve &&
      madvise(start, kReserve, MADV_HUGEPAGE) == 0)
    reserve = start;
#endif
}

void split_heap() {
#ifdef __GLIBC__
  constexpr int kArenasForACore = 4;  // libvips has threads too
  if (reserve != nullptr)
    mallopt(M_ARENA_MAX, kArenasForACore * static_cast<int>(std::thread::hardware_concurrency()));
#endif
}

void warm_heap() {
#ifdef MADV_POPULATE_WRITE
  constexpr size_t kAlwaysUsed = size_t{128} << 20;
  constexpr size_t kStep = size_t{4}
                           << 20;  // the kernel holds up other threads' mappings meanwhile
  for (size_t at = 0; reserve != nullptr && at < kAlwaysUsed; at += kStep)
    madvise(static_cast<char*>(reserve) + at, kStep, MADV_POPULATE_WRITE);
#endif
}

}  // namespace facesketch
