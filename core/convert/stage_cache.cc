// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/stage_cache.h"

#include <mutex>
#include <tuple>

namespace facesketch {

template <typename Result, typename... Arguments>
void StageCache::remember(std::function<Result(const Arguments&...)>& stage) {
  struct Entry {
    std::tuple<Arguments...> arguments;
    Result result;
    bool used = true;
  };
  struct Table {
    std::mutex mutex;
    std::vector<Entry> entries;
  };
  const auto table = std::make_shared<Table>();
  stage = [table, work = stage](const Arguments&... arguments) {
    std::unique_lock lock(table->mutex);
    for (Entry& entry : table->entries) {
      if (entry.arguments != std::tie(arguments...)) continue;
      entry.used = true;
      return entry.result;
    }
    lock.unlock();
    Result result = work(arguments...);
    lock.lock();
    table->entries.push_back({{arguments...}, result});
    return result;
  };
  sweeps_.emplace_back([table] {
    const std::scoped_lock lock(table->mutex);
    std::erase_if(table->entries, [](const Entry& entry) { return !entry.used; });
    for (Entry& entry : table->entries) entry.used = false;
  });
}

StageCache::StageCache() {
  auto& [picture, heads, people, sheets, scene, estimate, study, marks, photo] = stages_;
  std::apply([this](auto&... stage) { (remember(stage), ...); },
             std::tie(picture, heads, people, sheets, scene, estimate, study, marks, photo));
}

void StageCache::forget_unused() {
  for (const auto& sweep : sweeps_) sweep();
}

}  // namespace facesketch
