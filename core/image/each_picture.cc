// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/each_picture.h"

#include <atomic>
#include <opencv2/core/utility.hpp>
#include <optional>
#include <thread>

#include "core/base/failure.h"
#include "core/base/parallel.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

std::optional<Error> attempt(const std::filesystem::path& file, const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const std::exception& failure) {
    const Error error = as_error(failure);
    if (error.fault() == Fault::kCancelled || error.fault() == Fault::kUsage) throw;
    return Error(error.fault(), failure_of(file, error.what()).reason);
  }
}

}  // namespace

std::int64_t pixels_for_each_thread() {
  constexpr std::int64_t kPixelsAtOnce = 100'000'000;
  return kPixelsAtOnce / cv::getNumThreads();
}

void for_each_picture(const std::vector<std::filesystem::path>& files, const PictureWork& job,
                      const Progress& progress) {
  const int count = static_cast<int>(files.size());
  const double share = 1.0 / std::max(count, 1);
  const std::thread::id caller = std::this_thread::get_id();
  std::vector<char> alone(count, 1);
  std::atomic<int> done = 0;
  progress.report(0, job.stage);
  parallel_for(count > 1 ? count : 0, [&](int i) {
    if (std::this_thread::get_id() == caller) progress.report(done * share, job.stage);
    bool small = true;
    const std::optional<Error> error = attempt(files[i], [&] {
      small = picture_pixels(files[i]) <= job.largest_shared;
      if (small) job.work(i, {});
    });
    if (!small || (error && error->fault() == Fault::kMemory)) return;
    if (error) job.failed(i, *error);
    alone[i] = 0;
    ++done;
  });
  for (int i = 0; i < count; ++i) {
    if (alone[i] == 0) continue;
    const Progress part = progress.part(done * share, (done + 1) * share);
    part.report(0, job.stage);
    if (const auto error = attempt(files[i], [&] { job.work(i, part); })) job.failed(i, *error);
    ++done;
  }
}

}  // namespace facesketch
