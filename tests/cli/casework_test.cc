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

  Finished search(Words words) const {
    words.insert(words.begin(), {"search", "a.png", "--index", "all.fsi", "--format", "csv"});
    return facesketch(words);
  }
};

TEST_F(Casework, TheTableFiltersAndNamesPeopleAndItsTextStaysText) {
  const Finished people = search({"--records", "table.csv", "--person", "name"});
  EXPECT_EQ(std::ranges::count(people.out, '\n'), 3);
  EXPECT_TRUE(mentions(people.out, {"score,person", "first.png", ",'=<b>G", "other.png"}));
  const Finished old = search({"--records", "table.csv", "--where", "age=70..90", "--report",
                               "r.html", "--case", "<script>7", "--notes", "one\ntwo"});
  EXPECT_EQ(old.out.find("other.png"), std::string::npos);
  EXPECT_TRUE(mentions(old.err, {"2 of 3", "1 of them"}));
  const std::string report = file_bytes(folder_ / "r.html");
  EXPECT_TRUE(mentions(report, {"&lt;script&gt;7", "<td>two</td>", "<td>mole</td>", "=&lt;b&gt;G",
                                "age=70..90", "table.csv, SHA-256"}));
  EXPECT_EQ(search({"--where", "age=1..2"}).status, 2);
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
