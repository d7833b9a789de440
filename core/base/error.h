// SPDX-License-Identifier: GPL-3.0-or-later
// The one exception that the core throws on purpose.
#pragma once

#include <stdexcept>
#include <string>

namespace facesketch {

enum class Fault {
  kUsage,      // an option is unknown, malformed or out of range
  kFile,       // a file cannot be read or written
  kDamaged,    // a file was read, but is not what it should be
  kLimit,      // an input is past a stated limit
  kMemory,     // there is not enough for this input
  kNoFace,     // placing the eyes by hand may help
  kUnsuited,   // the input is sound, but the request cannot be met with it
  kInternal,   // a library threw what it should not have
  kCancelled,  // the user asked to stop
};

// what() is a whole, translated sentence that names the cause, ready to show to the user.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace facesketch
