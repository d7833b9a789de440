// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/safe_write.h"
#include "tests/cli/command_fixture.h"

namespace facesketch {
namespace {

class Casework : public CommandTest {
 protected:
  void SetUp() override {
    save_with_magick(hopper_file(), "-resize 50%", folder_ / "photos/first.png");
    save_with_magick(hopper_file(), "-resize 60% -flop", folder_ / "photos/second.png");
    save_with_magick(astronaut_file(), "", folder_ / "photos/other.png");
    write_file(folder_ / "table.csv",
               "file,name,age,marks\nfirst.png,=<b>G,79,\"scar\r\nmole\"\nsecond.png,=<b>g,,\n"
               "other.png,Eileen,40,\n");
    ASSERT_TRUE(ends(0, {"index", "photos", "-o", "all.fsi"}));
    ASSERT_TRUE(ends(0, {"sketch", "photos/first.png", "-o", "a.png"}));
  }

  Finished search(const Words& words) const {
    return facesketch(Words{"search", "a.png", "--index", "all.fsi", "--format", "csv"} + words);
  }
};

TEST_F(Casework, TheTableFiltersAndNamesPeopleAndItsTextStaysText) {
  const Finished people = search({"--records", "table.csv", "--person", "name"});
  EXPECT_EQ(std::ranges::count(people.out, '\n'), 3);
  EXPECT_TRUE(mentions(people.out, {"score,person", "first.png", ",'=<b>G", "other.png"}));
  const Finished old =
      search({"--records", "table.csv", "--where", "age=70..90", "--report", "r.html", "--case",
              "<script>7", "--notes", "one\ntwo", "--show", "name,marks"});
  EXPECT_EQ(old.out.find("other.png"), std::string::npos);
  EXPECT_TRUE(mentions(old.err, {"2 of 3", "1 of them"}));
  const std::string report = file_bytes(folder_ / "r.html");
  EXPECT_TRUE(mentions(report, {"&lt;script&gt;7", "<td>two</td>", "<td>mole</td>", "=&lt;b&gt;G",
                                "age=70..90", "table.csv, SHA-256"}));
  EXPECT_EQ(search({"--where", "age=1..2"}).status, 2);
}

TEST_F(Casework, AnExportIsSearchedAsItIsAndGivesAwayNothingElse) {
  write_file(folder_ / "export.csv",
             "Image;Name;Sex;Born;Height;Address\r\n"
             "\\\\nas\\custody\\first.png;Unknown;NULL;27/03/1958;5'6\";1 Secret Stra\xdf"
             "e\r\n"
             "\\\\nas\\custody\\second.png;UNKNOWN;F;XX;5'5\";2 Secret Way\r\n"
             "\\\\nas\\custody\\other.png;Zo\xeb;Female;01/02/1958;5'7\";3 Secret Way\r\n");
  const Words table = {"--records", "export.csv",    "--file-column", "image",
                       "--person",  "name",          "--unknown",     "xx",
                       "--where",   "sex=f",         "--where",       "born=1958-01-01..",
                       "--where",   "height!=5'7\"", "--format",      "json",
                       "--report",  "r.html"};
  EXPECT_TRUE(mentions(search(table).err, {"export.csv", "--encoding"}));
  const Finished found = search(table + Words{"--encoding", "windows-1252"});
  EXPECT_TRUE(mentions(found.out, {"first.png", "second.png", R"("Sex": "NULL")"}));
  EXPECT_TRUE(mentions(found.err, {"2 of 3", "2 of them", "Female (1)"}));
  EXPECT_EQ((found.out + found.err + file_bytes(folder_ / "r.html")).find("Secret"),
            std::string::npos);
}

TEST_F(Casework, ANameInAnyScriptIsListedAsItIs) {
  write_file(folder_ / "table.csv", "file,name\nfirst.png,李娜\nsecond.png,＝A1\nother.png,007\n");
  EXPECT_TRUE(mentions(search({"--records", "table.csv", "--person", "name"}).out,
                       {",李娜\n", ",'＝A1\n", ",'007\n"}));
}

TEST_F(Casework, ASecondLookIsRecordedWithTheListBeforeIt) {
  const Finished second =
      search({"--records", "table.csv", "--person", "name", "--more-like", "photos/first.png",
              "--reject", "first.png", "--report", "r.html"});
  EXPECT_EQ(std::ranges::count(second.out, '\n'), 2) << second.err;
  EXPECT_TRUE(mentions(second.out, {"other.png"}));
  EXPECT_TRUE(mentions(file_bytes(folder_ / "r.html"),
                       {"Round 1", "first.png (=&lt;b&gt;G)", "Resembles the person. Ruled out.",
                        "Round 2", "--more-like", "--reject"}));
  EXPECT_EQ(search({"--reject", "nobody.png"}).status, 2);
}

TEST_F(Casework, ASyntheticPhotoIsNotPassedOffAsADrawing) {
  EXPECT_EQ(search({"--report", "r.html"}).err, "");
  EXPECT_TRUE(mentions(file_bytes(folder_ / "r.html"), {"as it was drawn"}));
  ASSERT_TRUE(ends(0, {"photo", "a.png", "-o", "b.jpg"}));
  EXPECT_TRUE(
      mentions(search({"b.jpg", "--report", "r.html", "--force"}).err, {"b.jpg", "synthetic"}));
  const std::string report = file_bytes(folder_ / "r.html");
  EXPECT_TRUE(mentions(report, {"“b.jpg” is labelled as a synthetic photo"}));
  EXPECT_EQ(report.find("as it was drawn"), std::string::npos);
}

TEST_F(Casework, APhotoInABinLeavesTheIndex) {
  std::filesystem::rename(folder_ / "photos/first.png", folder_ / "photos/#recycle/first.png");
  EXPECT_TRUE(ends(0, {"index", "photos", "-o", "all.fsi"}, {"Faces: 2", "removed: 1"}));
}

TEST_F(Casework, SketchesAreCombinedAndPartsIgnored) {
  ASSERT_TRUE(ends(0, {"sketch", "photos/second.png", "-o", "b.png", "--medium", "ink"}));
  const Finished both = search({"b.png", "--combine"});
  EXPECT_EQ(std::ranges::count(both.out, '\n'), 4);
  EXPECT_TRUE(mentions(both.out, {"\"a.png + b.png\",3,"}));
  const Finished partly = search({"--ignore", "hair,glasses"});
  EXPECT_NE(partly.out, search({}).out);
  EXPECT_LT(partly.out.find("first.png"), partly.out.find("other.png"));
  EXPECT_TRUE(mentions(search({"--ignore", "hat"}).err, {"hat", "moustache"}));
}

}  // namespace
}  // namespace facesketch
