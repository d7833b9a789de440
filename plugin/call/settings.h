// SPDX-License-Identifier: GPL-3.0-or-later
// A procedure's options while it runs.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/option.h"

namespace facesketch::plugin {

// Widgets, the preview and GIMP's Reset and presets all change the same variables, and learn here
// of each other's changes.
class Settings {
 public:
  explicit Settings(OptionTable table) : table_(std::move(table)) {}

  [[nodiscard]] const OptionTable& table() const { return table_; }

  // Sets an option, and tells the watchers if that changed it.
  void set(const std::string& name, const OptionValue& value) const {
    const Option& option = find_option(table_, name);
    if (option.value() == value) return;
    option.set(value);
    changed();
  }

  // To be called after writing to the variables directly.
  void changed() const {
    for (const auto& watcher : watchers_) watcher();
  }

  // Calls `watcher` now and after every change.
  void watch(std::function<void()> watcher) {
    watcher();
    watchers_.push_back(std::move(watcher));
  }

  void forget_watchers() { watchers_.clear(); }

 private:
  OptionTable table_;
  std::vector<std::function<void()>> watchers_;
};

}  // namespace facesketch::plugin
