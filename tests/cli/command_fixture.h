// SPDX-License-Identifier: GPL-3.0-or-later
// Runs the built command in a scratch folder, as a user does.
#pragma once

#include <string>
#include <vector>

#include "tests/support/process.h"
#include "tests/support/support.h"

namespace facesketch {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class CommandTest : public testing::Test {
 protected:
  // `through` is a command that runs another, such as those below.
  [[nodiscard]] Finished facesketch(const Words& arguments, const Words& through = {}) const;

  // Succeeds if the command ends with that status, having said each of `words` on standard error.
  [[nodiscard]] testing::AssertionResult ends(int status, const Words& arguments,
                                              std::initializer_list<std::string> words = {},
                                              const Words& through = {}) const;

  // No file can grow past 4 KB: a write either fails, as on a full disk, or kills the program.
  static Words with_full_disk();
  static Words killed_while_writing();

  // Even root then obeys file permissions.
  static Words without_privilege();

  // A quarter of a gigabyte, and five seconds of processor time.
  static Words with_little_memory_and_time();

  // A locale that writes one and a half as 1,5. Messages stay in English.
  [[nodiscard]] Words with_decimal_comma() const;

  // Saves a sample portrait at 256x300.
  void add_portrait(const std::string& name) const;

  // Saves two pairs in photos/ and sketches/ of that subfolder.
  void add_pairs(const std::string& subfolder) const;

  ScratchFolder folder_;
};

}  // namespace facesketch
