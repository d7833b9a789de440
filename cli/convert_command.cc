// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch sketch and facesketch photo.
#include <array>

#include "cli/command.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/convert/batch.h"
#include "core/convert/following.h"
#include "core/convert/recipe_file.h"
#include "core/model/model_file.h"

namespace facesketch::cli {
namespace {

struct ConvertRequest {
  std::string output;
  int format = 0;
  BatchOptions batch;
  bool layers = false;
  RecipeFiles recipes;
  Recipe chosen;
};

OptionTable file_options(ConvertRequest& request) {
  const OptionTable own = {
      {.name = "layers",
       .label = "",
       .help = N_("Also write each layer, as STEM.initial.png, STEM.detail.png and so on"),
       .field = field(request.layers)},
      force_option(request.batch.force),
  };
  std::vector<Choice> for_strokes;
  if (request.chosen.direction == Direction::kToSketch) for_strokes.push_back({"svg", "SVG"});
  return picture_options(request.output, request.chosen.model, request.format, for_strokes) + own;
}

Exit convert(const Invocation& invocation, Direction direction) {
  ConvertRequest request;
  request.chosen.direction = direction;
  // Both commands take the same options, so that one script can serve both directions.
  const OptionTable own = option_table(request.chosen.options, direction);
  OptionTable idle = option_table(request.chosen.options);
  std::erase_if(idle, [&](const Option& option) { return has_option(own, option.name); });
  bool keep_photo = false;  // it means something only in GIMP
  idle.push_back({.name = "keep-photo", .label = "", .help = "", .field = field(keep_photo)});
  const OptionTable table = file_options(request) + option_table(request.recipes) + own;
  const std::vector<std::filesystem::path> inputs = invocation.parse(table, idle);
  require(request.output, "-o");
  Recipe earlier;
  if (!request.recipes.read.empty()) {
    earlier = read_recipe(request.recipes.read, direction);
    request.chosen = {direction, earlier.model, without_corrections(earlier.options)};
    // What is given wins, even if it is the default.
    static_cast<void>(invocation.parse(table, idle));
    if (const std::string lost = lost_files(earlier, request.chosen); !lost.empty())
      throw Error(Fault::kFile, lost.substr(0, lost.size() - 1));
  }
  for (const Option& option : idle) {
    if (option.value() != option.default_value()) {
      tell(format(_("The option “%s” has no effect on this command."), option.name));
    }
  }

  request.batch.other_inputs = files_named_by(request.chosen.options);
  if (request.layers) request.batch.sides = side_files(direction, request.chosen.options);
  request.batch.recipe = request.recipes.save;
  if (request.recipes.read != request.recipes.save)
    request.batch.other_inputs.emplace_back(request.recipes.read);
  request.batch.output = request.output;
  request.batch.extension = std::array{".png", ".jpg", ".svg"}.at(request.format);
  const Plan plan = plan_batch(inputs, request.batch);
  constexpr size_t kLongBatch = 20;  // pictures
  if (plan.jobs.size() >= kLongBatch) split_heap();
  const BatchSummary summary =
      run_batch(plan, std::make_shared<Synthesiser>(read_model(request.chosen.model), direction),
                request.chosen, earlier, terminal_progress());
  return tell_summary(summary);
}

}  // namespace

Exit run_sketch(const Invocation& invocation) { return convert(invocation, Direction::kToSketch); }

Exit run_photo(const Invocation& invocation) { return convert(invocation, Direction::kToPhoto); }

}  // namespace facesketch::cli
