// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/records.h"

#include "core/base/safe_write.h"
#include "tests/support/support.h"

#include <opencv2/core.hpp>

namespace facesketch {
namespace {

class RecordsTest : public testing::Test {
 protected:
  Records read(const std::string& table, const std::string& where) {
    write_file(folder_ / "table.csv", table);
    return {{folder_ / "table.csv", where, ""}, photos_};
  }

  // A letter for each photo: kept, unknown or dropped.
  std::string verdicts(const std::string& table, const std::string& where) {
    const Records records = read(table, where);
    std::string letters;
    for (size_t i = 0; i < photos_.size(); ++i)
      letters += !records.keeps(i) ? 'd' : records.is_unknown(i) ? 'u' : 'k';
    return letters;
  }

  ScratchFolder folder_;
  std::vector<std::string_view> photos_ = {"/case/a/Zoë.jpg", "/case/a/bo.jpg", "/case/b/bo.jpg",
                                           "/case/b/cy.png"};
  std::string table_ = "file,sex,age\nzoë.jpg,F,31\na/bo.jpg,m,45.5\nb/bo.jpg,,60\n";
};

TEST_F(RecordsTest, WhatIsUnknownIsKeptAndValuesOfOneColumnAreAlternatives) {
  EXPECT_EQ(verdicts(table_, " SEX = f "), "kduu");
  EXPECT_EQ(verdicts(table_, "age=40..50"), "dkdu");
  EXPECT_EQ(verdicts(table_, "age=40..;sex=m"), "dkuu");
  EXPECT_EQ(verdicts(table_, "age=31;age=60.0"), "kdku");
}

TEST_F(RecordsTest, ATableAsSpreadsheetsSaveItMeansTheSame) {
  for (const char* table :
       {"\xef\xbb\xbf"
        "File;Sex;Age\r\nZOË.JPG;F;31\r\n;;\r\na\\bo.jpg;m;45,5\r\nC:\\Case\\b\\bo.jpg;;60\r\n",
        "Custody list, May\n\n age \tfile\n31\t ./zoë \n\"45.5\"\t\"a/bo.jpg\"\n60\t/case/b/bo.jpg",
        "sep=,\rfile,age,notes\rzoë.jpg,31,\"said "
        "\"\"no\"\",\rtwice\"\ra/bo.jpg,45.5\rb/bo.jpg,60,,,\r"}) {
    EXPECT_EQ(verdicts(table, "age=40..50"), "dkdu") << table;
  }
}

TEST_F(RecordsTest, WhatMatchesNothingOrIsAmbiguousIsNamed) {
  const auto reading = [&](const std::string& table, const std::string& where) {
    return [=, this] { read(table, where); };
  };
  EXPECT_TRUE(fails_with(reading(table_, "gender=f"), Fault::kUsage, {"gender", "file, sex, age"}));
  EXPECT_TRUE(fails_with(reading(table_, "sex=female"), Fault::kUsage, {"female", "f, m"}));
  EXPECT_TRUE(
      fails_with(reading("file,age\nbo.jpg,3", ""), Fault::kDamaged, {"a/bo.jpg", "b/bo.jpg"}));
  EXPECT_TRUE(fails_with(reading(table_ + "zoë.jpg,f,32", ""), Fault::kDamaged, {"2 and 5"}));
  EXPECT_TRUE(fails_with(reading("file;born\ncy.png;01/02/1990", "born=1..9"), Fault::kDamaged,
                         {"01/02/1990"}));
  EXPECT_TRUE(fails_with(reading("file\nzo\xeb.jpg", ""), Fault::kDamaged, {"UTF-8"}));
  EXPECT_TRUE(fails_with(reading("file\nnobody.jpg", ""), Fault::kUnsuited, {"no photo"}));
}

TEST(Table, AnyCellsComeBackAsTheyWereQuoted) {
  cv::RNG random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> cells = {"a", "b"};
    std::string text = "file,other\n";
    for (std::string& cell : cells) {
      for (int i = random(8); i > 0; --i) cell += ",;\"\n\t x"[random(7)];
      cell += 'z';
      text += '"';
      for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
      text += "\",";
    }
    EXPECT_EQ(parse_table(text, "file").rows.at(0).cells, cells) << text;
  }
}

}  // namespace
}  // namespace facesketch
