// SPDX-License-Identifier: GPL-3.0-or-later
// Computing off the thread that runs the dialog.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "core/base/error.h"
#include "core/base/progress.h"

namespace facesketch::plugin {

// Runs one task at a time on a thread of its own. Tasks must not call libgimp or GTK.
class Worker {
 public:
  // A task's line to the dialog.
  class Link {
   public:
    // Reporting to it throws once the task has been cancelled.
    [[nodiscard]] Progress progress() const;

    // Runs `reply` on the dialog's thread, unless the task is cancelled before then.
    void post(std::function<void()> reply) const;

   private:
    friend class Worker;
    std::shared_ptr<std::atomic<bool>> cancelled_ = std::make_shared<std::atomic<bool>>(false);
  };

  using Task = std::function<void(const Link&)>;

  // `failed` hears, on the dialog's thread, of what a task throws.
  explicit Worker(std::function<void(const Error&)> failed);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Takes the place of a task that is still waiting. The running one goes on, so that a preview
  // keeps up with a slider that never rests.
  void start(Task task);

  // Whether a task is waiting, so that the running one need not do all that it meant to.
  [[nodiscard]] bool is_overtaken();

  // Cancels every task started so far.
  void cancel();

 private:
  void serve();

  std::function<void(const Error&)> failed_;
  std::mutex mutex_;
  std::condition_variable wake_;
  Task waiting_;
  Link link_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace facesketch::plugin
