// SPDX-License-Identifier: GPL-3.0-or-later
// How a result was made, as its group records it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compat.h"
#include "core/convert/convert_options.h"
#include "core/model/model.h"

namespace facesketch::plugin {

inline constexpr const char* kRecipeParasite = "facesketch";

struct FilterSettings {
  Direction direction;
  std::string model{};
  ConvertOptions options{};
};

// A key file that names no folder. `source` may be kNoItem.
std::string recipe_text(FilterSettings settings, const Model& model, const std::vector<Eyes>& drawn,
                        Item source);

class Recipe {
 public:
  explicit Recipe(Item group);

  [[nodiscard]] bool makes(Direction direction) const;
  // Zero if it names none.
  [[nodiscard]] int source_tattoo() const;

  // Sets those of `options` that it records. For each file that it cannot find, it leaves the
  // option empty and returns a line that says what to do.
  [[nodiscard]] std::string restore(const OptionTable& options) const;

 private:
  [[nodiscard]] std::optional<std::string> value(const std::string& key) const;
  [[nodiscard]] std::filesystem::path file_of(const std::string& option,
                                              const std::string& name) const;

  std::unique_ptr<GKeyFile, void (*)(GKeyFile*)> file_;
};

}  // namespace facesketch::plugin
