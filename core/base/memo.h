// SPDX-License-Identifier: GPL-3.0-or-later
// Remembering the result of a step.
#pragma once

#include <optional>
#include <utility>

namespace facesketch {

// A value, kept for as long as what it was made from stays the same.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Make>
  const Value& get(const Key& key, const Make& make) {
    if (!kept_ || kept_->first != key) kept_.emplace(key, make());
    return kept_->second;
  }

 private:
  std::optional<std::pair<Key, Value>> kept_;
};

}  // namespace facesketch
