// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/core.hpp>
#include <sstream>

#include "core/base/installation.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "tests/cli/command_fixture.h"
#include "tests/support/picture_bytes.h"

namespace facesketch {
namespace {

class Convert : public CommandTest {
 protected:
  Convert() { add_portrait("in/a.png"); }

  [[nodiscard]] cv::Mat3b picture(const std::string& name) const {
    return read_picture(folder_ / name);
  }
};

TEST_F(Convert, OnePictureBecomesOneFileOfItsSizeInSilence) {
  const Finished finished = facesketch({"sketch", "in/a.png", "-o", "new/b.JPG"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out + finished.err, "");
  EXPECT_EQ(picture("new/b.JPG").size(), picture("in/a.png").size());
  EXPECT_GT(mean_difference(picture("new/b.JPG"), picture("in/a.png")), 20);
}

TEST_F(Convert, TheLayersAddUpToTheResult) {
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "sketch", "--layers"}));
  ASSERT_TRUE(ends(0, {"photo", "sketch/a.png", "-o", "photo", "--layers", "--colour"}));
  EXPECT_EQ(folder_.listing("photo"),
            (Words{"a.detail.png", "a.initial.png", "a.matte.png", "a.parts.png", "a.png"}));
  const auto merged = [&](const cv::Mat& below, const std::string& layer) {
    cv::Mat sum;
    cv::addWeighted(below, 1, picture(layer), 1, -128, sum);
    return sum;
  };
  EXPECT_EQ(mean_difference(merged(picture("photo/a.initial.png"), "photo/a.detail.png"),
                            picture("photo/a.png")),
            0);
  EXPECT_EQ(mean_difference(merged(merged(picture("sketch/a.initial.png"), "sketch/a.detail.png"),
                                   "sketch/a.strokes.png"),
                            picture("sketch/a.png")),
            0);
}

TEST_F(Convert, EachSideFileHoldsWhatItsNameSays) {
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "sketch", "--layers"}));
  const cv::Mat3b parts = picture("sketch/a.parts.png");
  EXPECT_GT(parts(120, 112)[0], 200);
  EXPECT_GT(parts(270, 60)[1], 200);
  EXPECT_EQ(parts(20, 20), cv::Vec3b());
  ASSERT_TRUE(ends(0, {"photo", "sketch/a.png", "-o", "photo", "--layers", "--caption"}));
  EXPECT_EQ(picture("photo/a.matte.png")(120, 130), cv::Vec3b::all(255));
  EXPECT_LT(picture("photo/a.matte.png")(20, 20)[0], 10);
  EXPECT_EQ(picture("photo/a.caption.png")(120, 130), cv::Vec3b::all(128));
  EXPECT_GT(cv::countNonZero(grey_of(picture("photo/a.caption.png")) != 128), 1000);
}

TEST_F(Convert, ARecipeGivesTheSameResultAndWhatIsGivenBesideItWins) {
  const Words own_folder = {"env", "XDG_DATA_HOME=" + (folder_ / "data").string()};
  const Words stroke = {"--touch-up", "remove,25,130,40"};
  ASSERT_TRUE(ends(0,
                   {"sketch", "in", "-o", "first.png", "--medium", "ink", "--darkness", "1.4",
                    stroke[0], stroke[1], "--save-recipe", "r.txt"},
                   {}, own_folder));
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "again.png", "--recipe", "r.txt"}));
  EXPECT_EQ(file_bytes(folder_ / "again.png"), file_bytes(folder_ / "first.png"));
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "mixed.png", "--darkness", "1", "--recipe", "r.txt"}));
  ASSERT_TRUE(
      ends(0, {"sketch", "in", "-o", "plain.png", "--medium", "ink", stroke[0], stroke[1]}));
  EXPECT_EQ(file_bytes(folder_ / "mixed.png"), file_bytes(folder_ / "plain.png"));

  EXPECT_TRUE(
      ends(0, {"sketch", astronaut_file(), "-o", "other.png", "--recipe", "r.txt"}, {"dropped"}));
  EXPECT_TRUE(
      ends(1, {"sketch", "in", "-o", "x.png", "--save-recipe", "r.txt"}, {"r.txt", "exists"}));
  EXPECT_TRUE(ends(2, {"photo", "first.png", "-o", "x.png", "--recipe", "r.txt"},
                   {"r.txt", "makes a sketch"}));
  write_file(folder_ / "data/facesketch/presets/sketch/My ink.recipe",
             "\xef\xbb\xbf[facesketch]\r\nmedium = ink \r\n");
  ASSERT_TRUE(ends(0,
                   {"sketch", "in", "-o", "preset.png", "--recipe", "My ink", stroke[0], stroke[1]},
                   {}, own_folder));
  EXPECT_EQ(file_bytes(folder_ / "preset.png"), file_bytes(folder_ / "plain.png"));
}

TEST_F(Convert, APlotterGetsOnePenAndTravelsLittleWithItLifted) {
  const Words options = {"--medium", "ink", "--print-size", "A4",
                         "--dpi",    "100", "--pen-width",  "0.3"};
  for (const char* file : {"pen.svg", "pen.png"})
    ASSERT_TRUE(ends(0, Words{"sketch", hopper_file(), "-o", file} + options));
  const std::string svg = file_bytes(folder_ / "pen.svg");
  EXPECT_TRUE(mentions(svg, {R"(inkscape:label="1 #04040a")"}));
  EXPECT_EQ(svg.find("<rect"), std::string::npos);
  double drawn = 0;
  double lifted = 0;
  cv::Point2d pen;
  for (const std::string& line : split(svg, "\n")) {
    if (!line.starts_with("<path")) continue;
    ASSERT_TRUE(line.ends_with(R"(stroke-width="1.18"/>)")) << line;
    std::istringstream numbers(line.substr(line.find('M') + 1));
    double* total = &lifted;
    for (cv::Point2d next; numbers >> next.x >> next.y; total = &drawn)
      *total += cv::norm(next - std::exchange(pen, next));
  }
  EXPECT_LT(lifted, drawn / 2);
  ASSERT_EQ(run_program({"rsvg-convert", "-w", "827", "-h", "1169", "-o", "paths.png", "pen.svg"},
                        folder_.path())
                .status,
            0);
  EXPECT_LT(mean_difference(resized(picture("paths.png"), {83, 117}),
                            resized(picture("pen.png"), {83, 117})),
            2.5);
  EXPECT_LT(cv::mean(picture("paths.png"))[0], 235);
}

TEST_F(Convert, ATransparentSketchOverWhiteIsTheSketchOnPaper) {
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "paper.png"}));
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "clear.png", "--background", "transparent"}));
  EXPECT_EQ(mean_difference(picture("clear.png"), picture("paper.png")), 0);
  EXPECT_TRUE(mentions(
      run_program({"identify", "-format", "%[channels]", folder_ / "clear.png"}).out, {"rgba"}));
  EXPECT_TRUE(ends(2, {"sketch", "in", "-o", "clear.jpg", "--background", "transparent"},
                   {"transparency"}));
}

TEST_F(Convert, TheInkDrawingIsWholeAsPathsAtThePrintsSize) {
  save_with_magick(hopper_file(), "-resize 200% -units PixelsPerInch -density 254",
                   folder_ / "a.jpg");
  ASSERT_TRUE(ends(0, {"sketch", "a.jpg", "-o", "ink.png", "--medium", "ink"}));
  ASSERT_TRUE(ends(0, {"sketch", "a.jpg", "-o", "ink.svg", "--medium", "ink"}));
  EXPECT_TRUE(mentions(
      file_bytes(folder_ / "ink.svg"),
      {R"(width="102.4mm" height="120mm")", R"(<g id="contours")", R"(<g id="hatching")"}));
  ASSERT_EQ(run_program({"rsvg-convert", "-w", "1024", "-h", "1200", "-o", "paths.png", "ink.svg"},
                        folder_.path())
                .status,
            0);
  const auto from_afar = [&](const char* name) { return resized(picture(name), {128, 150}); };
  EXPECT_LT(mean_difference(from_afar("paths.png"), from_afar("ink.png")), 5);
}

TEST_F(Convert, AColourThatIsNoneIsNamed) {
  EXPECT_TRUE(
      ends(2, {"sketch", "in", "-o", "a.png", "--paper", "bleu"}, {"paper", "bleu", "#rrggbb"}));
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "a.png", "--paper", "Ivory"}));
  EXPECT_EQ(picture("a.png")(0, 0), cv::Vec3b(255, 255, 240));
}

TEST_F(Convert, TheMatteIsWrittenWithTheLayersAndCanBeGivenBackChanged) {
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "out", "--layers"}));
  cv::Mat3b matte = picture("out/a.matte.png");
  EXPECT_EQ(std::pair(matte(130, 130)[0], matte(20, 240)[0]),
            (std::pair<uint8_t, uint8_t>(255, 0)));
  matte.rowRange(200, 300) = cv::Vec3b();
  write_picture(folder_ / "mask.png", matte);
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "head.png", "--mask", "mask.png"}));
  EXPECT_EQ(cv::mean(picture("head.png").rowRange(230, 300))[0], 255);
  EXPECT_TRUE(ends(1, {"sketch", "in", "-o", "mask.png", "--mask", "mask.png", "--force"},
                   {"is an input"}));
  write_picture(folder_ / "wide.png", matte.rowRange(0, 100));
  EXPECT_TRUE(
      ends(1, {"sketch", "in", "-o", "b.png", "--mask", "wide.png"}, {"wide.png", "shape"}));
}

TEST_F(Convert, AnyNameGivesTheSameResultWithAnyNumberOfThreads) {
  const Words stems = {"-a", "=b", "c, \"d\" 'e'", "caf\xe9", "sub/f.g", "é 李"};
  Words arguments = {"sketch", "-o", "out", "--"};
  for (const std::string& stem : stems) {
    add_portrait(stem + ".PNG");
    arguments.push_back(stem + ".PNG");
  }
  ASSERT_TRUE(ends(0, arguments, {"6 done, 0 failed"}));
  ASSERT_TRUE(ends(0, {"sketch", "in/a.png", "-o", "alone.png", "--threads", "1"}));
  for (const std::filesystem::path stem : stems) {
    EXPECT_TRUE(file_bytes(folder_ / ("out" / stem.filename() += ".png")) ==
                file_bytes(folder_ / "alone.png"))
        << stem;
  }
}

TEST_F(Convert, EachBadFileIsNamedWithItsCauseAndTheRestAreDone) {
  add_portrait("in/sub/z.jpg");
  folder_.touch({"in/Thumbs.db", "in/._a.png", "in/text.png"});
  write_file(folder_ / "in/cut.jpg", file_bytes(hopper_file()).substr(0, 30000));
  write_file(folder_ / "in/empty.jpg", "");
  write_picture(folder_ / "in/nobody.png", picture("in/a.png")({0, 0, 70, 150}));
  EXPECT_TRUE(
      ends(1, {"sketch", "in", "gone.png", "-o", "out", "--format", "jpeg"},
           {"cut.jpg” is damaged or cut short", "empty.jpg” is empty", "text.png” is damaged",
            "nobody.png”: No person", "gone.png”: No such file", "3 done, 4 failed"}));
  EXPECT_EQ(folder_.listing("out"), (Words{"a.jpg", "nobody.jpg", "sub/z.jpg"}));
}

TEST_F(Convert, APictureInAFormatThatIsNotReadIsNamedWithoutFailing) {
  folder_.touch({"in/work.xcf", "in/shot.CR2"});
  EXPECT_TRUE(ends(0, {"sketch", "in", "-o", "out"}, {"work.xcf", "shot.CR2"}));
  EXPECT_TRUE(ends(0, {"index", "in", "-o", "a.fsi"}, {"work.xcf", "shot.CR2"}));
}

TEST_F(Convert, AnOutputNamedLikeADocumentIsRefusedAndNeverAFolder) {
  for (const char* name : {"out.pdf", "out.xcf"}) {
    EXPECT_TRUE(ends(2, {"sketch", "in", "-o", name}, {name, "PNG"}));
    EXPECT_FALSE(std::filesystem::exists(folder_ / name));
  }
}

TEST_F(Convert, TheResultAndItsLayersHaveTheSourcesResolution) {
  write_picture(folder_ / "print.jpg", picture("in/a.png"), {.resolution = {300, 300}});
  ASSERT_TRUE(ends(0, {"sketch", "print.jpg", "-o", "a.tif", "--layers"}));
  for (const char* name : {"a.tif", "a.detail.png"}) {
    EXPECT_EQ(load_picture(folder_ / name).resolution.down, 300) << name;
  }
}

TEST_F(Convert, AnExistingOutputOrLayerIsReplacedOnlyWithForce) {
  folder_.touch({"out/a.detail.png"});
  EXPECT_TRUE(ends(1, {"sketch", "in", "-o", "out", "--layers"}, {"a.detail.png", "--force"}));
  EXPECT_EQ(folder_.listing("out"), Words{"a.detail.png"});
  EXPECT_EQ(file_bytes(folder_ / "out/a.detail.png"), "out/a.detail.png");
  using std::filesystem::perms;
  permissions(folder_ / "out/a.detail.png", perms::owner_read | perms::owner_write);
  EXPECT_TRUE(ends(0, {"sketch", "in", "-o", "out", "--layers", "--force"}));
  EXPECT_EQ(status(folder_ / "out/a.detail.png").permissions() & perms::others_all, perms::none);
  EXPECT_NO_THROW(read_picture(folder_ / "out/a.detail.png"));
}

TEST_F(Convert, AnInputIsNotReplacedEvenWithForce) {
  const std::string before = file_bytes(folder_ / "in/a.png");
  add_portrait("in/a.jpg");
  EXPECT_TRUE(
      ends(1, {"sketch", "in", "-o", "in", "--force"}, {"is an input", "0 done, 2 failed"}));
  EXPECT_TRUE(ends(1, {"sketch", "in/a.png", "-o", "./in/a.png", "--force"}, {"is an input"}));
  EXPECT_TRUE(file_bytes(folder_ / "in/a.png") == before);
}

TEST_F(Convert, OfTwoInputsWithOneStemTheSecondIsRefusedEvenWithForce) {
  add_portrait("in/a.jpg");
  EXPECT_TRUE(ends(1, {"sketch", "in", "-o", "out", "--force"},
                   {"“in/a.png”:", "same name", "1 done, 1 failed"}));
}

TEST_F(Convert, ResultsInsideTheInputFolderAreNotConvertedAgain) {
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "in/out"}));
  ASSERT_TRUE(ends(0, {"sketch", "in", "-o", "in/out", "--force"}));
  EXPECT_EQ(folder_.listing("in"), (Words{"a.png", "out/a.png"}));
}

TEST_F(Convert, OutputsCarryNoCameraDataAndAPhotoIsLabelled) {
  write_file(folder_ / "camera.jpg", jpeg_with_exif(file_bytes(hopper_file()), exif_data(1)));
  for (const auto& [command, output] :
       {std::pair{"sketch", "s.jpg"}, {"photo", "p.jpg"}, {"photo", "p.png"}}) {
    ASSERT_TRUE(ends(0, {command, "camera.jpg", "-o", output}));
    const std::string bytes = file_bytes(folder_ / output);
    EXPECT_FALSE(mentions(bytes, {"SecretCam"}));
    EXPECT_EQ(static_cast<bool>(mentions(bytes, {"Synthetic photo"})), output[0] == 'p');
  }
  EXPECT_TRUE(ends(2, {"photo", "camera.jpg", "-o", "p.bmp"}, {"labelled"}));
}

TEST_F(Convert, ADecimalCommaChangesNothing) {
  const Words comma = with_decimal_comma();
  ASSERT_TRUE(ends(
      0, {"sketch", "in", "-o", "point.png", "--detail", "1.5", "--eyes", "111.5,96,153.5,94"}));
  ASSERT_TRUE(
      ends(0, {"sketch", "in", "-o", "comma.png", "--detail", "1.5", "--eyes", "111.5,96,153.5,94"},
           {}, comma));
  EXPECT_TRUE(file_bytes(folder_ / "comma.png") == file_bytes(folder_ / "point.png"));
  const Words info = {"info", data_file("starter.fsm")};
  EXPECT_EQ(facesketch(info, comma).out, facesketch(info).out);
}

// Processors and versions of OpenCV round differently. The cartoon also has no black in it, so the
// method "best" levels it as a faded print before the model sees it.
double allowance(const std::string& result) {
  return result == "best-sketch.png" || result == "private-sketch.png" ? 2 : 0.5;
}

TEST_F(Convert, Version1ModelsGiveTheSamePictures) {
  const std::filesystem::path fixtures = source_file("tests/fixtures/version1");
  for (const std::string method : {"best", "liu2005", "wang2011"}) {
    for (const auto& [command, input] :
         {std::pair{"sketch", "photo.png"}, {"photo", "sketch.png"}}) {
      const std::string result = method + "-" + command + ".png";
      // The matte is no part of a model, so it is the one that the release found.
      const std::string mask =
          method == "best" ? (fixtures / input).replace_extension().string() + "-mask.png" : "";
      ASSERT_TRUE(ends(0, {command, fixtures / input, "--mask", mask, "-o", result, "--aligned",
                           "--strokes", "0", "--model", fixtures / (method + ".fsm")}));
      // The program finishes a shareable model's photo, so the core's tests compare the estimate.
      if (result == "best-photo.png") continue;
      EXPECT_LE(mean_difference(picture(result), read_picture(fixtures / result)),
                allowance(result))
          << result;
    }
  }
}

TEST_F(Convert, AVersion2ModelGivesTheSamePictures) {
  const std::filesystem::path fixtures = source_file("tests/fixtures/version2");
  for (const auto& [command, input] :
       {std::pair<std::string, std::string>{"sketch", "photo"}, {"photo", "sketch"}}) {
    const std::string result = "private-" + command + ".png";
    ASSERT_TRUE(ends(0, {command, fixtures / (input + ".png"), "--mask",
                         fixtures / ("../version1/" + input + "-mask.png"), "-o", result,
                         "--aligned", "--strokes", "0", "--model", fixtures / "private.fsm"}));
    EXPECT_LE(mean_difference(picture(result), read_picture(fixtures / result)), allowance(result))
        << result;
  }
  EXPECT_TRUE(mentions(facesketch({"info", fixtures / "private.fsm"}).out,
                       {"it holds 4", "corrected:  yes"}));
}

TEST_F(Convert, FindsItsDataWhereThereIsNoProc) {
  const Finished finished =
      run_program({"bwrap", "--dev-bind", "/", "/", "--tmpfs", "/proc", FACESKETCH_COMMAND,
                   "sketch", hopper_file(), "-o", "out.png"},
                  folder_.path());
  EXPECT_EQ(finished.status, 0) << finished.err;
}

TEST_F(Convert, ANameCannotCommandTheTerminal) {
  folder_.touch({"a\x1b]0;x\a\n.png"});
  const Finished finished = facesketch({"sketch", "a\x1b]0;x\a\n.png", "-o", "out"});
  EXPECT_TRUE(mentions(finished.err, {"a\\x1b]0;x\\x07\\x0a.png"}));
  EXPECT_EQ(finished.err.find_first_of("\x1b\a\n"), finished.err.size() - 1);
}

TEST_F(Convert, ATerminalIsShownProgress) {
  const std::string command = "'" FACESKETCH_COMMAND "' sketch in -o out";
  const Finished finished =
      run_program({"env", "TERM=xterm", "script", "-qec", command, "typescript"}, folder_.path());
  EXPECT_EQ(finished.status, 0);
  EXPECT_TRUE(mentions(finished.out, {"0%  Reading", "85%  Saving"}));
}

}  // namespace
}  // namespace facesketch
