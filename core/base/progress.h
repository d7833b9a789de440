// SPDX-License-Identifier: GPL-3.0-or-later
// Reporting how far a long job has come.
#pragma once

#include <functional>
#include <string>
#include <utility>

namespace facesketch {

// The listener is called only on the thread that started the job, with the share done (0 to 1) and
// a translated name of the stage. It cancels the job by throwing Error(Fault::kCancelled).
class Progress {
 public:
  using Listener = std::function<void(double done, const std::string& stage)>;

  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  void report(double done, const std::string& stage) const {
    if (listener_) listener_(start_ + done * span_, stage);
  }

  // The progress of a sub-job that covers `from` to `to` of this one.
  [[nodiscard]] Progress part(double from, double to) const {
    Progress result = *this;
    result.start_ = start_ + from * span_;
    result.span_ = (to - from) * span_;
    return result;
  }

 private:
  Listener listener_;
  double start_ = 0;
  double span_ = 1;
};

}  // namespace facesketch
