// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/call/call.h"

#include <memory>

#include "core/base/error.h"
#include "core/base/failure.h"
#include "core/base/text.h"

namespace facesketch::plugin {

void require(const std::string& value, const char* argument) {
  if (!value.empty()) return;
  throw Error(Fault::kUsage, format(_("The argument “%s” must name a folder."), argument));
}

std::string reasons_of(const std::vector<LeftOut>& files) {
  return joined(files, "\n", [](const LeftOut& file) { return file.reason; });
}

void tell_left_out(const std::vector<LeftOut>& files) {
  if (!files.empty()) gimp_message(reasons_of(files).c_str());
}

std::string utf8_name(const std::filesystem::path& path) {
  g_autofree char* name = g_filename_display_name(path.string().c_str());
  return name;
}

Progress gimp_progress(const char* title) {
  gimp_progress_init(title);
  return Progress([shown = std::make_shared<std::string>()](double done, const std::string& stage) {
    if (stage != *shown) gimp_progress_set_text(stage.c_str());
    *shown = stage;
    gimp_progress_update(done);
  });
}

Outcome attempt(const std::function<void()>& work) {
  try {
    work();
    return {GIMP_PDB_SUCCESS, {}};
  } catch (const Error& error) {
    if (error.fault() == Fault::kCancelled) return {GIMP_PDB_CANCEL, {}};
    const bool usage = error.fault() == Fault::kUsage;
    return {usage ? GIMP_PDB_CALLING_ERROR : GIMP_PDB_EXECUTION_ERROR, error.what()};
  } catch (const std::exception& error) {
    return {GIMP_PDB_EXECUTION_ERROR, as_error(error).what()};
  }
}

}  // namespace facesketch::plugin
