// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/records.h"

#include <opencv2/core.hpp>

#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

class RecordsTest : public testing::Test {
 protected:
  Records read(const std::string& table, const std::string& where) {
    write_file(folder_ / "table.csv", table);
    options_.records = folder_ / "table.csv";
    options_.where = where;
    return {options_, photos_};
  }

  // A letter for each photo: kept, unknown or dropped.
  std::string verdicts(const std::string& table, const std::string& where) {
    const Records records = read(table, where);
    std::string letters;
    for (size_t i = 0; i < photos_.size(); ++i)
      letters += "kud"[static_cast<int>(records.verdict(i))];
    return letters;
  }

  std::function<void()> reading(const std::string& table, const std::string& where) {
    return [=, this] { read(table, where); };
  }

  // The column "x", with a cell for each photo.
  static std::string column(const std::array<std::string, 4>& cells) {
    return "file\tx\nzoë.jpg\t" + cells[0] + "\na/bo.jpg\t" + cells[1] + "\nb/bo.jpg\t" + cells[2] +
           "\ncy.png\t" + cells[3];
  }

  RecordOptions options_;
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
  EXPECT_TRUE(fails_with(reading(table_, "gender=f"), Fault::kUsage, {"gender", "file, sex, age"}));
  EXPECT_TRUE(fails_with(reading(table_, "sex=female"), Fault::kUsage, {"female", "f, m"}));
  EXPECT_TRUE(
      fails_with(reading("file,age\nbo.jpg,3", ""), Fault::kDamaged, {"a/bo.jpg", "b/bo.jpg"}));
  EXPECT_TRUE(fails_with(reading(table_ + "zoë.jpg,f,32", ""), Fault::kDamaged, {"2 and 5"}));
  EXPECT_TRUE(fails_with(reading("file;born\ncy.png;01/02/1990", "born=1..9"), Fault::kDamaged,
                         {"01/02/1990"}));
  EXPECT_TRUE(
      fails_with(reading("file\nzo\xeb.jpg", ""), Fault::kDamaged, {"UTF-8", "--encoding"}));
  EXPECT_TRUE(fails_with(reading("file\nnobody.jpg", ""), Fault::kUnsuited, {"no photo"}));
}

TEST_F(RecordsTest, EveryWordForUnknownIsKeptNamesNobodyAndCanBeAskedFor) {
  options_.person = "x";
  options_.unknown = "refused;999";
  for (const std::string word :
       {"NULL", "N/A", "na", "U", "Unknown", "NOT KNOWN", "-", "?", "#N/A", "Refused", "999"}) {
    const std::string table = column({"f", "m", word, ""});
    EXPECT_EQ(verdicts(table, "x=f"), "kduu") << word;
    EXPECT_EQ(verdicts(table, "x!=f"), "dkuu") << word;
    EXPECT_EQ(verdicts(table, "x=" + word), "ddku") << word;
    EXPECT_EQ(verdicts(table, "x!=" + word), "kkdu") << word;
    EXPECT_EQ(verdicts(column({"31", "60", word, ""}), "x=..40"), "kduu") << word;
    EXPECT_EQ(read(table, "").person(2), "") << word;
  }
}

TEST_F(RecordsTest, ACellMustMeetOneConditionAndNoExclusion) {
  EXPECT_EQ(verdicts(column({"20", "30", "40", "50"}), "x=20..40;x!=30"), "kdkd");
  EXPECT_EQ(verdicts(column({"20", "30", "40", "50"}), "x != ..20;x!=50"), "dkkd");
}

TEST_F(RecordsTest, TheSummaryCountsEachValueThatWasDropped) {
  const FilterTally tally =
      read(column({"M", "Male", "F", "F"}), "x=m").tally([](size_t) { return true; });
  EXPECT_TRUE(mentions(filter_summary(tally), {"1 of 4", "“x” it dropped: F (2), Male (1)."}));
}

TEST_F(RecordsTest, IdentifiersAreComparedAsText) {
  EXPECT_EQ(verdicts(column({"2024-01-0099", "2024-01-0042", "2024-01-00", "2024/01/0099"}),
                     "x=2024-01-0099"),
            "kddd");
  EXPECT_EQ(verdicts(column({"2024-01-31-7", "2024-01-31-8", "2024-01-31", ""}), "x=2024-01-31-7"),
            "kddu");
  EXPECT_EQ(verdicts(column({"12E3", "12000", "120e2", "12e3"}), "x=12E3"), "kddk");
  cv::RNG random(1);
  for (int round = 0; round < 40; ++round) {
    std::string digits = "1";
    for (int i = 0; i < round; ++i) digits += static_cast<char>('0' + random(10));
    EXPECT_EQ(verdicts(column({digits + '1', digits + '2', "", ""}), "x=" + digits + '2'), "dkuu");
  }
}

TEST_F(RecordsTest, TheColumnTellsWhetherTheDayComesFirst) {
  const std::string march = "x=1958-03-01..1958-03-31";
  EXPECT_EQ(verdicts(column({"27/03/1958", "03/04/1958", "4/3/1958 10:30", "NULL"}), march),
            "kdku");
  EXPECT_EQ(verdicts(column({"03/27/1958", "03/04/1958", "4/3/1958 1:30:00 PM", ""}), march),
            "kkdu");
  EXPECT_EQ(verdicts(column({"27.03.1958", "27-MAR-1958", "March 27, 1958", "1958-03-27T08:00"}),
                     "x=1958-03-27"),
            "kkkk");
  EXPECT_EQ(verdicts(column({"19580327", "19590327", "03/03/1958", ""}), march), "kdku");
  const std::string undecided = column({"03/04/1958", "04/03/1958", "", ""});
  EXPECT_TRUE(fails_with(reading(undecided, march), Fault::kDamaged, {"line 2", "--date-order"}));
  EXPECT_TRUE(fails_with(reading(column({"27/03/1958", "03/27/1958"}), march), Fault::kDamaged,
                         {"line 3", "month first"}));
  EXPECT_TRUE(fails_with(reading(column({"27/03/58"}), march), Fault::kDamaged, {"four digits"}));
  EXPECT_TRUE(
      fails_with(reading(column({"27/03/1958"}), "x=1950.."), Fault::kDamaged, {"2024-01-31"}));
  EXPECT_TRUE(
      fails_with(reading(column({"27/03/1958", "21271"}), march), Fault::kDamaged, {"21271"}));
  EXPECT_TRUE(fails_with(reading(undecided, "x=01/03/1958.."), Fault::kUsage, {"2024-01-31"}));
  options_.date_order = DateOrder::kDayFirst;
  EXPECT_EQ(verdicts(undecided, march), "dkuu");
  EXPECT_TRUE(
      fails_with(reading(column({"03/27/1958"}), march), Fault::kDamaged, {"--date-order"}));
}

TEST_F(RecordsTest, AnyDateIsFoundInEitherOrder) {
  cv::RNG random(2);
  for (int round = 0; round < 50; ++round) {
    const int day = random.uniform(1, 29);
    const int month = random.uniform(1, 13);
    const int year = random.uniform(1900, 2030);
    const std::string wanted = format("x=%d-%02d-%02d", year, month, day);
    EXPECT_EQ(verdicts(column({format("%d/%d/%d", day, month, year), "31/12/1899"}), wanted),
              "kduu");
    EXPECT_EQ(verdicts(column({format("%02d-%02d-%d", month, day, year), "12-31-1899"}), wanted),
              "kduu");
  }
}

TEST_F(RecordsTest, HeightsAreComparedInAnyUnit) {
  for (const std::string& table :
       {column({"5'6\"", "5' 10\"", "6'", "5 ft 4 in"}), column({"5’6”", "178", "1,83 m", "64\""}),
        column({"168 cm", "178cm", "183 cm", "163 cm"})}) {
    for (const char* where : {"x=5'4\"..5'8\"", "x=160..175", "x=160..175cm", "x=..5'9"})
      EXPECT_EQ(verdicts(table, where), "kddk") << table << where;
  }
  EXPECT_EQ(verdicts(column({"5'6\"", "5'10\"", "5'1\"", "66"}), "x=64..68"), "kddk");
  EXPECT_EQ(verdicts(column({"168", "178", "", ""}), "x=5'4\"..5'8\""), "kduu");
  EXPECT_EQ(verdicts(column({"5'10\"", "5'1\"", "5ft10", ""}), "x=5'10\""), "kdku");
  EXPECT_TRUE(fails_with(reading(column({"5'6\""}), "x=5..6"), Fault::kDamaged, {"unit"}));
}

TEST_F(RecordsTest, ARangeKeepsAsUnknownWhatHasTheDigitsOfAnotherScript) {
  EXPECT_EQ(verdicts(column({"165 cm", "١٦٨ cm", "१६८", "190 cm"}), "x=160..170"), "kuud");
  EXPECT_EQ(verdicts(column({"1958-03-27", "١٩٥٨-٠٣-٢٧", "२७/०३/१९५८", ""}), "x=1958-01-01.."),
            "kuuu");
}

TEST_F(RecordsTest, AnExactDateOrNumberKeepsAsUnknownWhatHasTheDigitsOfAnotherScript) {
  EXPECT_EQ(
      verdicts(column({"1958-03-27", "١٩٥٨-٠٣-٢٧", "२७/०३/१९५८", "1960-01-01"}), "x=1958-03-27"),
      "kuud");
  EXPECT_EQ(verdicts(column({"168", "١٦٨", "tall", "190"}), "x=168"), "kudd");
}

TEST_F(RecordsTest, AnExportIsReadWithItsOwnEncodingColumnAndPaths) {
  const std::string table =
      "Photo "
      "Path,sex\n\\\\server\\share\\Zo\xeb.jpg,f\n\\\\server\\share\\b\\bo.jpg,m\nD:\\a\\cy.png,"
      "m\n";
  options_.encoding = "windows-1252";
  EXPECT_TRUE(
      fails_with(reading(table, ""), Fault::kDamaged, {"--file-column", "Photo Path, sex"}));
  options_.file_column = "photo path";
  // The gallery has a folder "a" of its own, and no cy.png in it.
  EXPECT_EQ(verdicts(table, "sex=f"), "kudu");
  options_.encoding = "klingon";
  EXPECT_TRUE(fails_with(reading(table, ""), Fault::kUsage, {"klingon"}));
}

TEST_F(RecordsTest, ARowBelongsToThePhotoThatItNamesMostFully) {
  photos_ = {"/mnt/2023/may/1.jpg", "/mnt/2024/may/1.jpg", "/mnt/2025/may/1.jpg"};
  EXPECT_EQ(verdicts("file,x\nP:\\2023\\may\\1.jpg,a\nP:\\2024\\may\\1.jpg,b", "x=a"), "kdu");
}

TEST_F(RecordsTest, ARecordHasOnlyTheColumnsThatWereAskedFor) {
  const std::string table = "file,sex,address,\"marks, old\",age\ncy.png,f,1 High St,scar,30";
  EXPECT_EQ(read(table, "sex=f").record(3), (Record{{"file", "cy.png"}, {"sex", "f"}}));
  options_.show = "marks, old;AGE,sex";
  EXPECT_EQ(read(table, "").record(3),
            (Record{{"file", "cy.png"}, {"sex", "f"}, {"marks, old", "scar"}, {"age", "30"}}));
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
    EXPECT_EQ(parse_table(text, "file").value_or(Table()).rows.at(0).cells, cells) << text;
  }
}

}  // namespace
}  // namespace facesketch
