// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert_options.h"

#include "core/base/text.h"

namespace facesketch {

namespace {

OptionTable with_shared_options(const OptionTable& own, ConvertOptions& options) {
  const OptionTable first = {
      {.name = "detail",
       .label = N_("_Detail"),
       .help = N_("How crisp the eyes, lips and outlines are; 0 leaves the detail out"),
       .field = field(options, &ConvertOptions::detail),
       .valid = {0, 3},
       .slider = {0, 2}},
  };
  return first + own + option_table(options.faces) + option_table(options.tuning);
}

}  // namespace

OptionTable option_table(ConvertOptions& options) {
  return with_shared_options(
      option_table(options.sketch) + option_table(options.page) + option_table(options.photo),
      options);
}

OptionTable option_table(ConvertOptions& options, Direction direction) {
  return with_shared_options((direction == Direction::kToSketch ? option_table(options.sketch)
                                                                : option_table(options.photo)) +
                                 option_table(options.page),
                             options);
}

OptionTable local_options(ConvertOptions& options, Direction direction) {
  constexpr std::array<std::string_view, 4> kOfTheWhole = {"background", "pen-width", "caption",
                                                           "case"};
  const OptionTable whole = option_table(options.page) + option_table(options.faces);
  OptionTable table = option_table(options, direction);
  std::erase_if(table, [&](const Option& option) {
    return has_option(whole, option.name) || option.text == TextKind::kFile ||
           std::ranges::count(kOfTheWhole, option.name) > 0;
  });
  return table;
}

std::vector<std::filesystem::path> files_named_by(ConvertOptions options) {
  std::vector<std::filesystem::path> files;
  for (const Option& option : option_table(options)) {
    if (option.text == TextKind::kFile && option.value() != option.default_value())
      files.emplace_back(value_text(option.value()));
  }
  return files;
}

}  // namespace facesketch
