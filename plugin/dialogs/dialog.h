// SPDX-License-Identifier: GPL-3.0-or-later
// A procedure's window.
#pragma once

#include <functional>

#include "plugin/call/call.h"
#include "plugin/dialogs/toolkit.h"

namespace facesketch::plugin {

// Its widgets call back into whatever made them, so it must be destroyed first: make it the last
// member of the class that fills it.
class Dialog {
 public:
  Dialog(const Call& call, const char* title, const char* ok_label);
  ~Dialog();
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;

  [[nodiscard]] GtkWidget* window() const { return window_; }

  void fill(GtkWidget* content);
  void allow_ok(bool allowed);
  void label_cancel(const char* label);

  // Returns when the user presses OK. Throws Fault::kCancelled if the window is closed instead.
  void wait_for_ok();

  // Runs a long job under a progress bar, while Cancel stops the job and leaves the window open.
  // False if it was cancelled, or failed with a message.
  bool work(const std::function<void(const Progress&)>& job);

 private:
  void set_working(bool working);
  [[nodiscard]] GtkWidget* cancel_button() const;

  Settings& settings_;
  GtkWidget* window_;
  GtkWidget* content_ = nullptr;
  GtkWidget* bar_;
  bool ok_allowed_ = true;
  bool working_ = false;
  bool stop_asked_ = false;
};

}  // namespace facesketch::plugin
