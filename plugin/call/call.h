// SPDX-License-Identifier: GPL-3.0-or-later
// One call of a procedure, and telling its caller how it went.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compat.h"
#include "core/base/progress.h"
#include "core/image/folder.h"
#include "plugin/call/settings.h"

using GtkWidget = struct _GtkWidget;

namespace facesketch::plugin {

inline constexpr const char* kProgram = "facesketch";

struct Call {
  GimpRunMode mode;
  Image image;                  // if the procedure works on a layer
  std::vector<Item> drawables;  // as the caller gave them, unchecked
  Settings& settings;

  // An empty dialog with this GIMP's usual buttons, which act on `settings`.
  std::function<GtkWidget*(const char* title, const char* ok_label)> new_dialog;

  [[nodiscard]] bool interactive() const { return mode == GIMP_RUN_INTERACTIVE; }
};

// Throws Fault::kUsage if a text that has no useful default was left empty.
void require(const std::string& value, const char* argument);

// Each file's reason on a line of its own.
std::string reasons_of(const std::vector<LeftOut>& files);

// Tells the user of a script, in one message, if there are any.
void tell_left_out(const std::vector<LeftOut>& files);

// A path as it is returned to a script. GIMP refuses a text that is not UTF-8.
std::string utf8_name(const std::filesystem::path& path);

// Reports to GIMP's progress bar.
Progress gimp_progress(const char* title);

struct Outcome {
  GimpPDBStatusType status;
  std::string message;  // of a failure
};

// Runs `work`, and lets no exception through to libgimp.
Outcome attempt(const std::function<void()>& work);

}  // namespace facesketch::plugin
