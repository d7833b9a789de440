// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch index and search.
#include <algorithm>

#include "core/base/safe_write.h"
#include "core/image/picture_file.h"
#include "tests/cli/command_fixture.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

const Words kIndex = {"index", "people/photos", "-o", "gallery.fsi"};
const Words kSearch = {"search", "people/sketches", "--index", "gallery.fsi"};

class SearchCommand : public CommandTest {
 protected:
  SearchCommand() { add_pairs("people"); }

  // What a Python program prints that is given `text` as the file "listing".
  std::string parsed(const std::string& text, const std::string& program) {
    write_file(folder_ / "listing", text);
    const Finished python =
        run_program({"python3", "-c",
                     "import csv, json, os\ntext = open('listing', encoding='utf-8')\n" + program},
                    folder_.path());
    return python.out + python.err;
  }
};

TEST_F(SearchCommand, PutsEachSketchsOwnPhotoFirstInEveryFormat) {
  ASSERT_TRUE(ends(0, kIndex, {"Faces: 2"}));
  const std::string first =
      "print(*(os.path.basename(r['probe']) == os.path.basename(r['file']) for r in rows if "
      "int(r['rank']) == 1))";
  const std::string csv = facesketch(kSearch + Words{"--format", "csv"}).out;
  EXPECT_TRUE(csv.starts_with("probe,rank,file,score\n"));
  EXPECT_EQ(parsed(csv, "rows = csv.DictReader(text)\n" + first), "True True\n");
  EXPECT_EQ(parsed(facesketch(kSearch + Words{"--format", "json"}).out,
                   "rows = json.load(text)\n" + first),
            "True True\n");
  EXPECT_TRUE(mentions(facesketch(kSearch).out, {"photos/astronaut.png", "not identifications"}));
  EXPECT_EQ(
      std::ranges::count(facesketch(kSearch + Words{"--format", "csv", "--top", "1"}).out, '\n'),
      3);
  EXPECT_TRUE(mentions(facesketch({"info", "gallery.fsi"}).out, {"starter", "best", "faces:"}));

  for (const char* list_format : {"table", "csv", "json"}) {
    const Words search = kSearch + Words{"--format", list_format};
    EXPECT_EQ(facesketch(search, with_decimal_comma()).out, facesketch(search).out);
  }
}

TEST_F(SearchCommand, PartsIndexedByGnuParallelRankAsOneIndex) {
  add_portrait("more/a.png");
  ASSERT_TRUE(ends(0, {"index", "people/photos", "more", "-o", "gallery.fsi"}));
  ASSERT_TRUE(ends(
      0, {"index", "{}", "-o", "part{#}.fsi", "--threads", "1", ":::", "more", "people/photos"}, {},
      {"env", "PARALLEL_HOME=" + folder_.path().string(), "parallel", "--quote"}));
  const Finished parts =
      facesketch({"search", "people/sketches", "--index", "part1.fsi", "--index", "part2.fsi"});
  EXPECT_TRUE(mentions(parts.out, {"more/a.png", "photos/astronaut.png"}));
  EXPECT_EQ(parts.out, facesketch(kSearch).out);
}

TEST_F(SearchCommand, NamesStayText) {
  const std::string name = "=1+1,\"<img src=x>\" é 顔\n\x1b[2J\xff.png";
  add_portrait(name);
  ASSERT_TRUE(ends(0, {"index", name, "-o", "gallery.fsi"}));
  const Words search = {"search", name, "--index", "gallery.fsi"};
  EXPECT_EQ(parsed(facesketch(search + Words{"--format", "json"}).out,
                   "[r] = json.load(text); print(os.path.samefile(r['probe'], r['file']))"),
            "True\n");
  EXPECT_EQ(parsed(facesketch(search + Words{"--format", "csv"}).out,
                   "[r] = csv.DictReader(text); print(len(r), r['probe'][:19], r['file'][0])"),
            "4 ./=1+1,\"<img src=x> /\n");
  const std::string table = facesketch(search + Words{"--report", "report.html"}).out;
  const std::string page = file_bytes(folder_ / "report.html");
  EXPECT_TRUE(mentions(table, {"é 顔", "\\x1b[2J\\xff"}));
  EXPECT_TRUE(mentions(page, {"&lt;img src=x&gt;"}));
  EXPECT_EQ((table + page).find_first_of("\x1b\xff"), std::string::npos);
  EXPECT_EQ(page.find("<img src=x"), std::string::npos);
}

TEST_F(SearchCommand, SaysWhenTheGalleryIsEmptyOrASketchHasNoFace) {
  fs::create_directory(folder_ / "nothing");
  EXPECT_TRUE(ends(1, {"index", "nothing", "-o", "gallery.fsi"}, {"gallery is empty"}));
  write_picture(folder_ / "nothing/suit.png", read_picture(astronaut_file())({0, 300, 150, 150}));
  EXPECT_TRUE(ends(1, {"index", "nothing", "-o", "gallery.fsi"}, {"No face", "suit.png"}));
  EXPECT_TRUE(ends(1, kSearch, {"gallery is empty"}));

  ASSERT_TRUE(ends(0, kIndex));
  const Finished mixed = facesketch(kSearch + Words{"nothing"});
  EXPECT_EQ(mixed.status, 1);
  EXPECT_TRUE(mentions(mixed.err, {"suit.png", "No face", "--eyes"}));
  EXPECT_TRUE(mentions(mixed.out, {"sketches/astronaut.png"}));
  EXPECT_TRUE(ends(0, {"search", "nothing", "--index", "gallery.fsi", "--eyes", "50,60,90,60"}));
  EXPECT_TRUE(ends(1, kSearch + Words{"--eyes", "50,60,900,60"}, {"inside the picture"}));
  EXPECT_TRUE(ends(2, kSearch + Words{"--top", "0"}, {"top"}));
  EXPECT_TRUE(ends(2, {"search", "nothing"}, {"--index"}));
}

TEST_F(SearchCommand, NamesAnIndexThatIsMissingDamagedNewerOrFromAnotherModel) {
  EXPECT_TRUE(ends(1, kSearch, {"gallery.fsi", "No such file"}));
  const Words other = {"--model", source_file("tests/fixtures/version1/best.fsm")};
  ASSERT_TRUE(ends(0, kIndex));
  EXPECT_TRUE(ends(1, kSearch + other, {"gallery.fsi", "another model", "starter"}));
  EXPECT_TRUE(ends(1, kIndex + other, {"another model", "--force"}));

  std::string bytes = file_bytes(folder_ / "gallery.fsi");
  write_file(folder_ / "gallery.fsi", bytes.substr(0, 5000));
  EXPECT_TRUE(ends(1, kSearch, {"gallery.fsi", "cut short"}));
  ++bytes[5000];
  write_file(folder_ / "gallery.fsi", bytes);
  EXPECT_TRUE(ends(1, kSearch, {"gallery.fsi", "checksum"}));
  ++bytes[24];  // the version
  write_file(folder_ / "gallery.fsi", bytes);
  EXPECT_TRUE(ends(1, kSearch, {"gallery.fsi", "newer"}));
  fs::resize_file(folder_ / "gallery.fsi", std::uintmax_t{5} << 30);
  EXPECT_TRUE(ends(1, kSearch, {"gallery.fsi", "too large"}, with_little_memory_and_time()));
  EXPECT_TRUE(ends(0, kIndex + Words{"--force"}));
}

TEST_F(SearchCommand, OverwritesNothingUnaskedAndAnInputNever) {
  write_file(folder_ / "notes", "mine");
  EXPECT_TRUE(ends(1, {"index", "people/photos", "-o", "notes"}, {"--force"}));
  EXPECT_TRUE(
      ends(2, {"index", "people", "-o", "people/photos/astronaut.png", "--force"}, {"picture"}));
  ASSERT_TRUE(ends(0, kIndex));
  EXPECT_TRUE(ends(1, kSearch + Words{"--report", "notes"}, {"--force"}));
  EXPECT_TRUE(ends(1, kSearch + Words{"--report", "gallery.fsi", "--force"}, {"input"}));
  EXPECT_EQ(file_bytes(folder_ / "notes"), "mine");
}

TEST_F(SearchCommand, AFullDiskOrAKillWhileWritingLeavesTheIndexWhole) {
  ASSERT_TRUE(ends(0, kIndex));
  const std::string before = file_bytes(folder_ / "gallery.fsi");
  add_portrait("people/photos/new.png");
  EXPECT_TRUE(ends(1, kIndex, {"Cannot write", "gallery.fsi"}, with_full_disk()));
  EXPECT_LT(facesketch(kIndex, killed_while_writing()).status, 0);
  EXPECT_TRUE(file_bytes(folder_ / "gallery.fsi") == before);
  EXPECT_TRUE(ends(0, kIndex, {"Faces: 3", "unchanged: 2"}));
}

TEST_F(SearchCommand, IndexingCarriesOnAfterAKill) {
  ASSERT_TRUE(ends(0, kIndex));
  const std::string photo = file_bytes(folder_ / "people/photos/grace_hopper.jpg");
  for (int i = 0; i < 200; ++i) {
    const std::string number = std::to_string(i);  // so that no file is a mere copy of another
    write_file(folder_ / ("many/" + number + ".jpg"), photo + number);
  }
  const Words more = kIndex + Words{"many"};
  const Words kill_once_saved = {
      "sh", "-c",
      R"("$@" --threads 1 & until [ -e gallery.fsi.unfinished ] || ! kill -0 $!; do sleep 0.02; done; kill -KILL $!; wait $!)",
      "sh"};
  ASSERT_TRUE(ends(128 + 9, more, {}, kill_once_saved));
  EXPECT_TRUE(ends(0, kSearch));
  const Finished resumed = facesketch(more);
  EXPECT_TRUE(mentions(resumed.err, {"Faces: 202"}));
  EXPECT_EQ(resumed.err.find("unchanged: 2,"), std::string::npos) << resumed.err;
}

// Compares a listing with the file ranking.csv.
const std::string kSameScores = R"(
now, then = ({r['file']: float(r['score']) for r in csv.DictReader(f)}
             for f in (text, open('ranking.csv')))
print([abs(now[file] - score) < 0.005 for file, score in then.items()]))";

TEST_F(SearchCommand, AnIndexOfTheStarterFromEachReleaseGivesTheSameScores) {
  for (const std::string name : {"version1/starter-best", "version2/starter-best",
                                 "version2/starter-src", "version3/starter-best"}) {
    const std::string fixture = source_file("tests/fixtures") / name;
    fs::copy(fixture + ".csv", folder_ / "ranking.csv", fs::copy_options::overwrite_existing);
    const Finished search =
        facesketch({"search", hopper_file(), "--format", "csv", "--index", fixture + ".fsi"});
    EXPECT_EQ(parsed(search.out, kSameScores), "[True, True]\n")
        << name << search.out << search.err;
  }
}

TEST_F(SearchCommand, PartsOfTwoReleasesAreEachScoredAsAlone) {
  const Words search = {"search", hopper_file(), "--format", "csv"};
  ASSERT_TRUE(ends(0, kIndex));
  const Words both = {"--index", "gallery.fsi", "--index",
                      source_file("tests/fixtures/version2/starter-best.fsi")};
  const std::string together = facesketch(search + both).out;
  for (const std::string& part : {both[1], both[3]}) {
    write_file(folder_ / "ranking.csv", facesketch(search + Words{"--index", part}).out);
    EXPECT_EQ(parsed(together, kSameScores), "[True, True]\n") << part;
  }
}

TEST_F(SearchCommand, AnIndexOfEachVersionGivesTheSameScores) {
  for (const char* model : {"version1/best.fsm", "version2/private.fsm"}) {
    const fs::path fixtures = (source_file("tests/fixtures") / model).parent_path();
    fs::copy(fixtures / "ranking.csv", folder_.path(), fs::copy_options::overwrite_existing);
    const Finished search =
        facesketch({"search", fixtures / "sketch.png", "--aligned", "--format", "csv", "--model",
                    fixtures / ".." / model, "--index", fixtures / "gallery.fsi"});
    EXPECT_EQ(parsed(search.out, kSameScores), "[True, True, True, True]\n") << search.err;
  }
}

TEST_F(SearchCommand, AnEarlierIndexOfTheStarterIsSearchedAndBroughtUpToDate) {
  for (const auto& [version, matcher] : {std::pair<std::string, std::string>{"version1", "best"},
                                         {"version1", "src"},
                                         {"version2", "best"}}) {
    fs::copy(source_file("tests/fixtures") / version / ("starter-" + matcher + ".fsi"),
             folder_ / "gallery.fsi", fs::copy_options::overwrite_existing);
    const Finished search = facesketch(kSearch + Words{"--format", "json", "--top", "1"});
    EXPECT_TRUE(mentions(search.err, {"gallery.fsi", "Index the photos again"}));
    EXPECT_EQ(parsed(search.out, "print(*(os.path.basename(r['file']) for r in json.load(text)))"),
              "astronaut.png grace_hopper.jpg\n");
    EXPECT_TRUE(ends(0, kIndex + Words{"--matcher", matcher}, {"examined: 2"}));
    EXPECT_EQ(facesketch(kSearch).err, "");
  }
}

// libvips can be told to take any picture for a large one.
TEST_F(SearchCommand, ALargePictureNeedsNoTemporaryFolder) {
  save_with_magick(hopper_file(), "", folder_ / "a.webp");
  EXPECT_TRUE(
      ends(0, {"index", "a.webp", "-o", "gallery.fsi"}, {"Faces: 1"},
           {"env", "TMPDIR=" + (folder_.path() / "none").string(), "VIPS_DISC_THRESHOLD=1k"}));
}

TEST_F(SearchCommand, NamesADiskThatIsAwayAndAPhotoThatWasReplaced) {
  add_portrait("disk/a.png");
  ASSERT_TRUE(ends(0, kIndex + Words{"disk"}));
  fs::remove(folder_ / "disk/a.png");
  EXPECT_TRUE(ends(1, kIndex + Words{"disk"}, {"disk” is empty", "Faces: 3"}));
  add_portrait("people/photos/astronaut.png");
  const Finished search = facesketch(kSearch);
  EXPECT_TRUE(mentions(search.err, {"astronaut.png” has changed", "a.png” cannot be reached"}));
  EXPECT_FALSE(mentions(search.out, {"photos/astronaut.png"}));
}

}  // namespace
}  // namespace facesketch
