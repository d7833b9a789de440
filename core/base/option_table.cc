// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/option_table.h"

#include <array>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

OptionTable tuning_table(Tuning& tuning) {
  return {
      {.name = "neighbours",
       .label = N_("_Neighbours"),
       .help = N_("How many example patches are blended into each patch (the papers' K). More is "
                  "smoother; 0 is automatic"),
       .field = field(tuning, &Tuning::neighbours),
       .valid = {1, 50},
       .slider = {1, 20},
       .advanced = true},
      {.name = "overlap",
       .label = N_("O_verlap"),
       .help = N_("Pixels that adjacent patches share, fewer than the patch size. More is smoother "
                  "and slower; -1 is automatic"),
       .field = field(tuning, &Tuning::overlap),
       .valid = {0, 31},
       .slider = {0, 14},
       .advanced = true},
      {.name = "search",
       .label = N_("Patch search _in"),
       .help = N_("Where example patches are looked for: near the same place in the face, or in "
                  "the cluster of patches that look most alike"),
       .field = field(tuning, &Tuning::search),
       .choices = {{"auto", N_("Automatic")},
                   {"position", N_("The same place")},
                   {"cluster", N_("The nearest cluster")}},
       .advanced = true},
      {.name = "lambda",
       .label = N_("Detail s_parsity"),
       .help =
           N_("Higher values keep only the boldest detail (the papers' lambda); 0 is automatic"),
       .field = field(tuning, &Tuning::lambda),
       .valid = {0, 2},
       .slider = {0, 0.5},
       .advanced = true},
  };
}

}  // namespace

OptionTable option_table(ConvertOptions& options) {
  const OptionTable table = {
      {.name = "detail",
       .label = N_("_Detail"),
       .help = N_("How crisp the eyes, lips and outlines are; 0 leaves the detail out"),
       .field = field(options, &ConvertOptions::detail),
       .valid = {0, 3},
       .slider = {0, 2}},
      {.name = "strokes",
       .label = N_("S_trokes"),
       .help = N_("How strongly pencil lines and hatching show; 0 leaves only soft shading"),
       .field = field(options, &ConvertOptions::strokes),
       .valid = {0, 2},
       .only = Direction::kToSketch},
      {.name = "line-weight",
       .label = N_("Line _weight"),
       .help = N_("How broad the pencil's point is, compared with the style's own"),
       .field = field(options, &ConvertOptions::line_weight),
       .valid = {0.25, 3},
       .slider = {0.5, 2},
       .only = Direction::kToSketch},
      {.name = "darkness",
       .label = N_("Dar_kness"),
       .help = N_("How hard the pencil is pressed, compared with the style's own"),
       .field = field(options, &ConvertOptions::darkness),
       .valid = {0.25, 2},
       .only = Direction::kToSketch},
      {.name = "background",
       .label = N_("_Background"),
       .help = N_("Leave the paper blank around the sitter, draw the surroundings too, or put the "
                  "graphite on transparency"),
       .field = field(options, &ConvertOptions::background),
       .choices = {{"paper", N_("Blank paper")},
                   {"drawn", N_("Drawn")},
                   {"transparent", N_("Transparent")}},
       .only = Direction::kToSketch},
      {.name = "colour",
       .label = N_("Colo_ur"),
       .help = N_("Guess colours. A drawing does not say what colour anyone is, so they come from "
                  "the style's examples"),
       .field = field(options, &ConvertOptions::colour),
       .only = Direction::kToPhoto},
      {.name = "face",
       .label = N_("_Face"),
       .help = N_("Which face of a group to draw, counted from the left; 0 draws them all"),
       .field = field(options, &ConvertOptions::face),
       .valid = {0, 1000},
       .slider = {0, 20}},
      {.name = "eyes",
       .label = N_("_Eyes"),
       .help = N_("The centres of the eyes in pixels, the viewer's left one first, for a face that "
                  "is not found automatically"),
       .field = eyes_field(options.eyes),
       .placeholder = "X1,Y1,X2,Y2"},
      {.name = "aligned",
       .label = N_("Already ali_gned"),
       .help = N_("The picture is cropped as the style's examples were, so no face is looked for"),
       .field = field(options, &ConvertOptions::aligned),
       .advanced = true},
  };
  return table + tuning_table(options.tuning);
}

OptionTable option_table(ConvertOptions& options, Direction direction) {
  OptionTable table = option_table(options);
  std::erase_if(table, [&](const Option& option) { return !option.applies_to(direction); });
  return table;
}

OptionTable option_table(TrainOptions& options) {
  const OptionTable table = {
      {.name = "shareable",
       .label = N_("Sharea_ble"),
       .help = N_("Store only averages of many faces and no picture of any sitter, so that the "
                  "style can be passed on"),
       .field = field(options, &TrainOptions::shareable)},
      {.name = "aligned",
       .label = N_("Already ali_gned"),
       .help = N_("All photos and sketches are cropped alike, so no face is looked for"),
       .field = field(options, &TrainOptions::aligned)},
      {.name = "method",
       .label = N_("_Method"),
       .help = N_("The method that draws best, or one of the two papers as published"),
       .field = field(options, &TrainOptions::method),
       .choices = {{"best", N_("Best")},
                   {"liu2005", N_("Liu et al. 2005")},
                   {"wang2011", N_("Wang et al. 2011")}},
       .advanced = true},
      {.name = "patch",
       .label = N_("Patch si_ze"),
       .help = N_("The side of a patch, in pixels of the aligned face; 0 is automatic"),
       .field = field(options, &TrainOptions::patch),
       .valid = {4, 32},
       .advanced = true},
      {.name = "clusters",
       .label = N_("Cl_usters"),
       .help = N_("How many groups of like patches get a dictionary of their own; 0 is automatic"),
       .field = field(options, &TrainOptions::clusters),
       .valid = {1, 64},
       .advanced = true},
      {.name = "atoms",
       .label = N_("A_toms"),
       .help = N_("How many pieces of detail each dictionary holds; 0 is automatic"),
       .field = field(options, &TrainOptions::atoms),
       .valid = {1, 1024},
       .slider = {1, 512},
       .advanced = true},
      {.name = "beta",
       .label = N_("_Dictionary sparsity"),
       .help = N_("Higher values learn bolder pieces of detail (the papers' beta); 0 is automatic"),
       .field = field(options, &TrainOptions::beta),
       .valid = {0, 1},
       .slider = {0, 0.3},
       .advanced = true},
  };
  return table + tuning_table(options.tuning);
}

OptionTable threads_table(int& threads) {
  return {{.name = "threads",
           .label = N_("Threads"),
           .help = N_("How many processor cores to use; 0 uses them all"),
           .field = field(threads),
           .valid = {0, 1024},
           .slider = {0, 32},
           .advanced = true}};
}

Option force_option(bool& force) {
  return {.name = "force",
          .label = N_("Replace e_xisting files"),
          .help = N_("Replace results that exist already. An input is never replaced"),
          .field = field(force)};
}

void validate(ConvertOptions options) { validate(option_table(options)); }

void validate(TrainOptions options) { validate(option_table(options)); }

Field eyes_field(std::optional<Eyes>& eyes) {
  return {std::string(), [&eyes] { return OptionValue(eyes_text(eyes)); },
          [&eyes](const OptionValue& text) { eyes = parse_eyes(std::get<std::string>(text)); }};
}

std::string eyes_text(const std::optional<Eyes>& eyes) {
  if (!eyes) return "";
  return number_text(eyes->left.x) + "," + number_text(eyes->left.y) + "," +
         number_text(eyes->right.x) + "," + number_text(eyes->right.y);
}

std::optional<Eyes> parse_eyes(const std::string& text) {
  if (text.empty()) return std::nullopt;
  constexpr double kFarthest = 1e6;
  std::array<float, 4> numbers{};
  g_auto(GStrv) parts = g_strsplit(text.c_str(), ",", -1);
  bool sound = g_strv_length(parts) == numbers.size();
  for (size_t i = 0; sound && i < numbers.size(); ++i) {
    char* end = nullptr;
    const double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
    sound = end != parts[i] && *end == '\0' && std::abs(number) <= kFarthest;
    if (sound) numbers[i] = static_cast<float>(number);
  }
  const Eyes eyes{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  if (!sound || cv::norm(eyes.right - eyes.left) < 1) {
    throw Error(Fault::kUsage, format(_("The option “eyes” must be two different points in pixels, "
                                        "written X1,Y1,X2,Y2, not “%s”."),
                                      printable(text).c_str()));
  }
  return eyes;
}

}  // namespace facesketch
