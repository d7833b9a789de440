// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/terminal.h"

#include <cstdio>

#include "core/base/text.h"

namespace facesketch::cli {
namespace {

constexpr const char* kClearLine = "\r\033[K";

std::string& progress_line() {
  static std::string line;
  return line;
}

void show_progress(double done, const std::string& stage) {
  const std::string line = format("%3d%%  %s", static_cast<int>(100 * done), stage.c_str());
  if (line == progress_line()) return;
  progress_line() = line;
  std::fprintf(stderr, "%s%s", kClearLine, line.c_str());
}

}  // namespace

void print(const std::string& text) {
  clear_progress();
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void tell(const std::string& message) {
  clear_progress();
  std::fprintf(stderr, "facesketch: %s\n", printable(message).c_str());
}

void tell(const std::vector<LeftOut>& left_out) {
  for (const LeftOut& one : left_out) tell(one.reason);
}

Progress terminal_progress() {
  return g_log_writer_supports_color(fileno(stderr)) != FALSE ? Progress(show_progress)
                                                              : Progress();
}

void clear_progress() {
  if (!progress_line().empty()) std::fputs(kClearLine, stderr);
  progress_line().clear();
}

}  // namespace facesketch::cli
