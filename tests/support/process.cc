// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/process.h"

#include <glib.h>
#include <sys/wait.h>

#include <sstream>
#include <stdexcept>

namespace facesketch {

Finished run_program(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const std::string& word : command) g_strv_builder_add(builder, word.c_str());
  g_auto(GStrv) words = g_strv_builder_end(builder);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", TRUE);
  environment = g_environ_unsetenv(environment, "LANGUAGE");
  g_autofree char* out = nullptr;
  g_autofree char* err = nullptr;
  g_autoptr(GError) error = nullptr;
  int status = 0;
  if (g_spawn_sync(folder.c_str(), words, environment, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &out,
                   &err, &status, &error) == FALSE) {
    throw std::runtime_error(error->message);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out, err};
}

void save_with_magick(const std::filesystem::path& source, const std::string& options,
                      const std::filesystem::path& target, const std::string& coder) {
  std::vector<std::string> command = {"convert", source};
  std::istringstream words(options);
  for (std::string word; words >> word;) command.push_back(word);
  command.push_back(coder + target.string());
  const Finished finished = run_program(command);
  if (finished.status != 0) throw std::runtime_error(finished.err);
}

}  // namespace facesketch
