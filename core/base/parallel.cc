// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <opencv2/core/utility.hpp>
#include <thread>

namespace facesketch {

void set_threads(int threads) {
  cv::setNumThreads(threads > 0 ? std::min(threads, cv::getNumberOfCPUs()) : cv::getNumberOfCPUs());
}

void parallel_for(int count, const std::function<void(int)>& body) {
  std::atomic<int> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&](const cv::Range& /*workers*/) {
    try {
      for (int i = next++; i < count && !failed; i = next++) body(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  // A lone call stays outside the pool, so that loops inside it may use every thread.
  if (count <= 1) {
    work({});
  } else {
    cv::parallel_for_({0, std::min(count, cv::getNumThreads())}, work);
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_for(int count, const Progress& progress, const std::string& stage,
                  const std::function<void(int)>& body) {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<int> finished = 0;
  progress.report(0, stage);
  parallel_for(count, [&](int i) {
    body(i);
    const int done = ++finished;
    if (std::this_thread::get_id() == caller) {
      progress.report(static_cast<double>(done) / count, stage);
    }
  });
}

}  // namespace facesketch
