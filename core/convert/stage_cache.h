// SPDX-License-Identifier: GPL-3.0-or-later
// Remembering the stages, so that a change of options redoes only those that it affects.
#pragma once

#include "core/convert/stages.h"

namespace facesketch {

// It knows a style by its address, so make a new one for another style.
class StageCache {
 public:
  StageCache();
  StageCache(const StageCache&) = delete;
  StageCache& operator=(const StageCache&) = delete;

  [[nodiscard]] const Stages& stages() const { return stages_; }

  // Lets go of every result that has not been asked for since the last call.
  void forget_unused();

 private:
  template <typename Result, typename... Arguments>
  void remember(std::function<Result(const Arguments&...)>& stage);

  Stages stages_ = plain_stages();
  std::vector<std::function<void()>> sweeps_;
};

}  // namespace facesketch
