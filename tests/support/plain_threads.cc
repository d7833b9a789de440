// SPDX-License-Identifier: GPL-3.0-or-later
// Linked for TSan only, which cannot see how TBB synchronises: OpenCV's loops get plain threads.
#include <algorithm>
#include <atomic>
#include <opencv2/core.hpp>
#include <opencv2/core/parallel/parallel_backend.hpp>
#include <thread>
#include <vector>

namespace facesketch {
namespace {

class PlainThreads : public cv::parallel::ParallelForAPI {
 public:
  void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override {
    std::atomic<int> next = 0;
    const auto work = [&](int number) {
      thread_number() = number;
      for (int task = 0; (task = next.fetch_add(1, std::memory_order_relaxed)) < tasks;) {
        body(task, task + 1, data);
      }
    };
    std::vector<std::jthread> helpers;
    for (int number = 1; number < threads_; ++number) helpers.emplace_back(work, number);
    work(0);
  }

  [[nodiscard]] int getThreadNum() const override { return thread_number(); }
  [[nodiscard]] int getNumThreads() const override { return threads_; }
  int setNumThreads(int threads) override { return threads_.exchange(std::max(threads, 1)); }
  [[nodiscard]] const char* getName() const override { return "plain"; }

 private:
  static int& thread_number() {
    thread_local int number = 0;
    return number;
  }

  std::atomic<int> threads_ = 2;
};

const bool installed = [] {
  cv::parallel::setParallelForBackend(std::make_shared<PlainThreads>(), false);
  return true;
}();

}  // namespace
}  // namespace facesketch
