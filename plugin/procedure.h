// SPDX-License-Identifier: GPL-3.0-or-later
// The procedures, described once. Each GIMP's adapter registers and calls them from this.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compat.h"
#include "core/base/progress.h"
#include "core/image/folder.h"
#include "plugin/settings.h"

using GtkWidget = struct _GtkWidget;

namespace facesketch::plugin {

inline constexpr const char* kProgram = "facesketch";
inline constexpr const char* kMenu = "<Image>/Filters/Face Sketch";
inline constexpr const char* kAuthors = "The facesketch authors";
inline constexpr const char* kCopyright = "GPL-3.0-or-later";
inline constexpr const char* kImageTypes = "RGB*, GRAY*";

struct LayerValue {
  Item layer = kNoItem;
};

using Value =
    std::variant<LayerValue, int, std::string, std::vector<std::string>, std::vector<double>>;

struct Call {
  GimpRunMode mode;
  Image image;                  // if the procedure works on a layer
  std::vector<Item> drawables;  // as the caller gave them, unchecked
  Settings& settings;

  // An empty dialog with this GIMP's usual buttons, which act on `settings`.
  std::function<GtkWidget*(const char* title, const char* ok_label)> new_dialog;

  [[nodiscard]] bool interactive() const { return mode == GIMP_RUN_INTERACTIVE; }
};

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

const std::vector<Procedure>& procedures();
const Procedure& find_procedure(std::string_view name);

// An option's help, with what it allows, for the Procedure Browser.
std::string argument_help(const Option& option);

// False for what belongs to one picture or one occasion, and would do harm the next time.
bool is_remembered(const Option& option);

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
