// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/dialogs/worker.h"

#include <utility>

#include "core/base/failure.h"
#include "plugin/dialogs/messages.h"

namespace facesketch::plugin {

Progress Worker::Link::progress() const {
  return Progress([cancelled = cancelled_](double, const std::string&) {
    if (*cancelled) throw Error(Fault::kCancelled, {});
  });
}

void Worker::Link::post(std::function<void()> reply) const {
  using Reply = std::function<void()>;
  g_idle_add_full(
      G_PRIORITY_DEFAULT_IDLE,
      [](gpointer posted) -> gboolean {
        guarded(*static_cast<Reply*>(posted));
        return G_SOURCE_REMOVE;
      },
      new Reply([cancelled = cancelled_, reply = std::move(reply)] {
        if (!*cancelled) reply();
      }),
      [](gpointer posted) { delete static_cast<Reply*>(posted); });
}

Worker::Worker(std::function<void(const Error&)> failed)
    : failed_(std::move(failed)), thread_(&Worker::serve, this) {}

Worker::~Worker() {
  cancel();
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Worker::start(Task task) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(task);
  wake_.notify_one();
}

bool Worker::is_overtaken() {
  const std::scoped_lock lock(mutex_);
  return static_cast<bool>(waiting_);
}

void Worker::cancel() {
  const std::scoped_lock lock(mutex_);
  *link_.cancelled_ = true;
  link_ = {};
  waiting_ = nullptr;
}

void Worker::serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return closing_ || waiting_; });
    if (closing_) return;
    const Task task = std::exchange(waiting_, nullptr);
    const Link link = link_;
    lock.unlock();
    try {
      task(link);
    } catch (const std::exception& failure) {
      const Error error = as_error(failure);
      link.post([this, error] { failed_(error); });
    }
  }
}

}  // namespace facesketch::plugin
