// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/model/parameters.h"

#include "core/base/text.h"

namespace facesketch {

OptionTable option_table(Tuning& tuning) {
  return {
      {.name = "neighbours",
       .label = N_("_Neighbours"),
       .help = N_("How many example patches are blended into each patch (the papers' K). More is "
                  "smoother; 0 is automatic"),
       .field = field(tuning, &Tuning::neighbours),
       .valid = {1, 50},
       .slider = {1, 20},
       .tier = Tier::kAdvanced},
      {.name = "overlap",
       .label = N_("O_verlap"),
       .help = N_("Pixels that adjacent patches share, fewer than the patch size. More is smoother "
                  "and slower; -1 is automatic"),
       .field = field(tuning, &Tuning::overlap),
       .valid = {0, 31},
       .slider = {0, 14},
       .tier = Tier::kAdvanced},
      {.name = "search",
       .label = N_("Patch search in"),
       .help = N_("Where example patches are looked for: near the same place in the face, or in "
                  "the cluster of patches that look most alike"),
       .field = field(tuning, &Tuning::search),
       .choices = {{"auto", N_("Automatic")},
                   {"position", N_("The same place")},
                   {"cluster", N_("The nearest cluster")}},
       .tier = Tier::kAdvanced},
      {.name = "lambda",
       .label = N_("Detail sparsity"),
       .help =
           N_("Higher values keep only the boldest detail (the papers' lambda); 0 is automatic"),
       .field = field(tuning, &Tuning::lambda),
       .valid = {0, 2},
       .slider = {0, 0.5},
       .tier = Tier::kAdvanced},
  };
}

OptionTable option_table(Parameters& parameters) {
  const OptionTable table = {
      {.name = "patch",
       .label = N_("Patch si_ze"),
       .help = N_("The side of a patch, in pixels of the aligned face; 0 is automatic"),
       .field = field(parameters, &Parameters::patch),
       .valid = {4, 32},
       .tier = Tier::kAdvanced},
      {.name = "clusters",
       .label = N_("Cl_usters"),
       .help = N_("How many groups of like patches get a dictionary of their own; 0 is automatic"),
       .field = field(parameters, &Parameters::clusters),
       .valid = {1, 64},
       .tier = Tier::kAdvanced},
      {.name = "atoms",
       .label = N_("A_toms"),
       .help = N_("How many pieces of detail each dictionary holds; 0 is automatic"),
       .field = field(parameters, &Parameters::atoms),
       .valid = {1, 1024},
       .slider = {1, 512},
       .tier = Tier::kAdvanced},
      {.name = "beta",
       .label = N_("_Dictionary sparsity"),
       .help = N_("Higher values learn bolder pieces of detail (the papers' beta); 0 is automatic"),
       .field = field(parameters, &Parameters::beta),
       .valid = {0, 1},
       .slider = {0, 0.3},
       .tier = Tier::kAdvanced},
  };
  return table + option_table(parameters.tuning);
}

Option method_option(Method& method) {
  return {.name = "method",
          .label = N_("_Method"),
          .help = N_("The method that draws best, or one of the two papers as published"),
          .field = field(method),
          .choices = {{"best", N_("Best")},
                      {"liu2005", N_("Liu et al. 2005")},
                      {"wang2011", N_("Wang et al. 2011")}},
          .tier = Tier::kAdvanced};
}

}  // namespace facesketch
