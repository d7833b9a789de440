// SPDX-License-Identifier: GPL-3.0-or-later
// The procedures, described once. Each GIMP's adapter registers and calls them from this.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "plugin/call/call.h"

namespace facesketch::plugin {

inline constexpr const char* kMenu = "<Image>/Filters/Face Sketch";
inline constexpr const char* kAuthors = "The facesketch authors";
inline constexpr const char* kCopyright = "GPL-3.0-or-later";
inline constexpr const char* kImageTypes = "RGB*, GRAY*";

struct LayerValue {
  Item layer = kNoItem;
};

using Value =
    std::variant<LayerValue, int, std::string, std::vector<std::string>, std::vector<double>>;

// One run of a procedure. It holds the variables that its tables are tied to.
class Run {
 public:
  virtual ~Run() = default;

  // GIMP 2.10 takes these one by one and all the options as a single string, so the list can never
  // change. GIMP 3 takes both by name.
  virtual OptionTable arguments() = 0;
  virtual OptionTable options() = 0;

  // Throws Fault::kCancelled if the user closes the dialog.
  virtual std::vector<Value> execute(const Call& call) = 0;
};

struct Returned {
  const char* name;
  const char* help;
  Value type;
};

// The words are marked with N_().
struct Procedure {
  const char* name;
  const char* menu_label;
  const char* blurb;
  const char* help;
  bool works_on_layer;
  std::vector<Returned> returns;
  std::function<std::unique_ptr<Run>()> new_run;
};

}  // namespace facesketch::plugin
