// SPDX-License-Identifier: GPL-3.0-or-later
// All that was chosen for a result, and its one text form: in a group, a file or a preset.
#pragma once

#include <map>

#include "core/convert/conversion.h"

namespace facesketch {

// The places in its options are on the picture that it was made with. See following.h for another.
struct Recipe {
  Direction direction = Direction::kToSketch;
  std::string model{};  // a file; empty for the starter
  ConvertOptions options{};

  // What it was made with, as far as it says.
  std::string version{};
  std::string model_checksum{};
  cv::Size picture{};
  std::string fingerprint{};
  std::vector<Eyes> eyes_drawn{};
  int source = 0;  // in GIMP, the layer's tattoo

  // By option, the names of the files that could not be found. Those options are left empty.
  std::map<std::string, std::string> lost{};
};

// The options that say what is made: the model's, and the direction's own.
OptionTable option_table(Recipe& recipe);

// `chosen`, as it was carried out.
Recipe as_made(Recipe chosen, const Model& model, const cv::Mat3b& picture,
               const Conversion& conversion);

// A key file that names no folder.
std::string recipe_text(Recipe recipe);

// The text is not trusted. Files are looked for among those that this user has used, and in the
// `folder` of a recipe's own file. `unsaid` is the direction of one that names none.
Recipe parse_recipe(const std::string& text, Direction unsaid,
                    const std::filesystem::path& folder = {});

// A line for each lost file that `chosen` does not replace, saying what to do.
std::string lost_files(const Recipe& recipe, Recipe chosen);

}  // namespace facesketch
