// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/revision.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch::revise {
namespace {

constexpr int kMostFaces = 1000;
constexpr double kMostCaricature = 2;

// Calls `assign` with the number of the name and the value, for each NAME=VALUE of the text.
template <typename Named>
void read_assignments(const std::string& text, const char* option, const Named& named,
                      const std::function<void(size_t, const std::string&)>& assign) {
  for (const std::string& item : split(text, ";")) {
    const std::vector<std::string> halves = split(item, "=");
    const auto found = std::ranges::find_if(
        named, [&](const auto& one) { return halves.size() == 2 && halves[0] == one.name; });
    if (found == named.end()) {
      throw Error(Fault::kUsage,
                  format(_("The option “%s” takes NAME=VALUE, not “%s”. The names are %s."), option,
                         printable(item).c_str(),
                         joined(named, ", ", [](const auto& one) { return one.name; }).c_str()));
    }
    assign(found - named.begin(), halves[1]);
  }
}

Field scales_field(ScaleValues& values) {
  const auto get = [&values] {
    OptionTable used = option_table(values);
    std::erase_if(used, [](const Option& scale) { return scale.value() == scale.default_value(); });
    return OptionValue(joined(used, ";", [](const Option& scale) {
      return std::string(scale.name) + "=" + value_text(scale.value());
    }));
  };
  const auto set = [&values](const OptionValue& text) {
    ScaleValues read{};
    const OptionTable table = option_table(read);
    read_assignments(value_text(text), "set", table,
                     [&](size_t i, const std::string& value) { table[i].set_text(value); });
    values = read;
  };
  return {std::string(), get, set};
}

cv::Point2f parse_move(const std::string& text) {
  const std::vector<std::string> numbers = split(text, ",");
  if (numbers.size() != 2) {
    throw Error(Fault::kUsage, format(_("A move is two numbers, such as 0.05,-0.1, not “%s”."),
                                      printable(text).c_str()));
  }
  std::array<float, 2> move{};
  for (size_t i = 0; i < move.size(); ++i) {
    Option{.name = "move",
           .label = "",
           .help = "",
           .field = field(move[i]),
           .valid = {-kLongestMove, kLongestMove}}
        .set_text(numbers[i]);
  }
  return {move[0], move[1]};
}

Field moves_field(std::array<cv::Point2f, kFeatures>& moves) {
  const auto get = [&moves] {
    std::vector<std::string> items;
    for (int i = 0; i < kFeatures; ++i) {
      if (moves[i] == cv::Point2f()) continue;
      items.push_back(std::string(features()[i].name) + "=" + number_text(moves[i].x) + "," +
                      number_text(moves[i].y));
    }
    return OptionValue(joined(items, ";", std::identity()));
  };
  const auto set = [&moves](const OptionValue& text) {
    std::array<cv::Point2f, kFeatures> read{};
    read_assignments(value_text(text), "move", features(),
                     [&](size_t i, const std::string& value) { read[i] = parse_move(value); });
    moves = read;
  };
  return {std::string(), get, set};
}

OptionTable revision_table(Revision& revision) {
  return {
      {.name = "set",
       .label = N_("Scales"),
       .help = N_("Change a feature by -3 to 3 standard deviations, as in nose-width=1.5; give it "
                  "again for another"),
       .field = scales_field(revision.scales),
       .placeholder = "NAME=X",
       .tier = Tier::kOwn,
       .repeats = true},
      {.name = "move",
       .label = N_("Moves"),
       .help = N_("Move a feature to the right and down by up to a quarter of the distance between "
                  "the eyes, as in mouth=0,0.05; give it again for another"),
       .field = moves_field(revision.moves),
       .placeholder = "FEATURE=X,Y",
       .tier = Tier::kOwn,
       .repeats = true},
      {.name = "age-from",
       .label = N_("Age in the _picture"),
       .help = N_("How old the person is in the picture; 0 is taken as 30"),
       .field = field(revision, &Revision::age_from),
       .valid = {kYoungest, kOldest}},
      {.name = "age-to",
       .label = N_("_Age to show"),
       .help = N_("How old the person is to look; 0 leaves the age as it is"),
       .field = field(revision, &Revision::age_to),
       .valid = {kYoungest, kOldest}},
      {.name = "sex",
       .label = N_("Se_x"),
       .help = N_("Whose averages are followed; unknown is between the two"),
       .field = field(revision, &Revision::sex),
       .choices = {{"unknown", N_("Unknown")}, {"female", N_("Female")}, {"male", N_("Male")}}},
      {.name = "beard",
       .label = N_("_Beard"),
       .help = N_("Facial hair to add"),
       .field = field(revision, &Revision::beard),
       .choices = {{"none", N_("None")},
                   {"stubble", N_("Stubble")},
                   {"moustache", N_("Moustache")},
                   {"goatee", N_("Goatee")},
                   {"full", N_("Full")}}},
      {.name = "glasses",
       .label = N_("_Glasses"),
       .help = N_("Glasses to add"),
       .field = field(revision, &Revision::glasses),
       .choices = {{"none", N_("None")},
                   {"round", N_("Round")},
                   {"square", N_("Square")},
                   {"dark", N_("Dark")}}},
      colour_option("beard-colour", N_("Beard colour"),
                    N_("The colour of an added beard, in place of that of the hair"),
                    revision.beard_colour, Tier::kMore),
      {.name = "caricature",
       .label = N_("Caricature"),
       .help = N_("How much to exaggerate what differs from the average face: 0.5 adds half, and "
                  "-1 takes it all away"),
       .field = field(revision, &Revision::caricature),
       .valid = {-kMostCaricature, kMostCaricature},
       .slider = {-1, 1},
       .tier = Tier::kMore},
  };
}

OptionTable origin_table(Origin& origin) {
  return {
      {.name = "start",
       .label = N_("Start from an average face"),
       .help = N_("Draw an average face of that age and sex to work from, in place of a picture"),
       .field = field(origin, &Origin::start),
       .tier = Tier::kOwn},
      {.name = "morph",
       .label = N_("Average the visible layers"),
       .help = N_("All the pictures show one person: average them, in shape and in tone"),
       .field = field(origin, &Origin::morph),
       .tier = Tier::kMore},
      {.name = "kind",
       .label = N_("The picture is"),
       .help = N_("Whether lines, beards and glasses are drawn or photographic"),
       .field = field(origin, &Origin::kind),
       .choices = {{"automatic", N_("As it looks")},
                   {"photo", N_("A photo")},
                   {"drawing", N_("A drawing")}},
       .tier = Tier::kMore},
      {.name = "face",
       .label = N_("Face"),
       .help = N_("Which face of a group to revise, counted from the left; 0 is the largest"),
       .field = field(origin, &Origin::face),
       .valid = {0, kMostFaces},
       .slider = {0, 20},
       .tier = Tier::kMore},
      {.name = "eyes",
       .label = N_("Eyes"),
       .help = N_("The centres of the eyes in pixels, the viewer's left one first, for a face that "
                  "is not found"),
       .field = eyes_field(origin.eyes),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn},
  };
}

}  // namespace

const std::array<Feature, kFeatures>& features() {
  using enum Part;
  static const std::array<Feature, kFeatures> all = {{
      {"left-eye", kLowerLidMiddle, -1, {kEyeCorner, kUpperLid, kLowerLid}},
      {"right-eye", kLowerLidMiddle, 1, {kEyeCorner, kUpperLid, kLowerLid}},
      {"left-brow", kBrowPeak, -1, {kBrowTop, kBrowBottom}},
      {"right-brow", kBrowPeak, 1, {kBrowTop, kBrowBottom}},
      {"nose", kNoseTip, 0, {}, {kNoseTip, kNoseBase, kNostril, kNoseWing, 198}},
      {"mouth", kLowerLipTop, 0, {kUpperLip, kLowerLip, kLipCorner}},
      {"chin", kChin, 0, {}, {kChin, kChinCorner, kChinBoss}},
      {"left-jaw", kJawSide, -1, {}, {kJawAngle, kJawSide, kJowl}},
      {"right-jaw", kJawSide, 1, {}, {kJawAngle, kJawSide, kJowl}},
      {"left-ear", kEarRim, -1, {kEar}},
      {"right-ear", kEarRim, 1, {kEar}},
  }};
  return all;
}

bool Revision::changes_nothing() const {
  return age_before() == age_after() && *this == Revision{.age_from = age_from,
                                                          .age_to = age_to,
                                                          .sex = sex,
                                                          .beard_colour = beard_colour};
}

Revision ReviseOptions::to_apply() const {
  Revision result = revision;
  if (origin.start) result.age_from = revision.age_after();
  return result;
}

OptionTable option_table(ReviseOptions& options) {
  OptionTable table = revision_table(options.revision) + origin_table(options.origin);
  // What one witness said must not be waiting in the dialog for the next.
  for (Option& option : table) option.lifetime = Lifetime::kOneRun;
  return table;
}

OptionTable option_table(ScaleValues& values) {
  OptionTable table;
  for (int i = 0; i < kScales; ++i) {
    table.push_back({.name = scales()[i].name,
                     .label = scales()[i].label,
                     .help = scales()[i].help,
                     .field = field(values[i]),
                     .valid = {-kMostDeviations, kMostDeviations}});
  }
  return table;
}

ReviseOptions continued(ReviseOptions earlier, ReviseOptions options) {
  const OptionTable table = option_table(earlier);
  for (const Option& given : option_table(options)) {
    if (given.value() == given.default_value()) continue;
    const std::string name = given.name;
    const Option& kept = find_option(table, name);
    kept.set(given.repeats ? value_text(kept.value()) + ";" + value_text(given.value())
                           : given.value());
  }
  return earlier;
}

std::string options_text(ReviseOptions options) {
  return facesketch::options_text(option_table(options));
}

}  // namespace facesketch::revise
