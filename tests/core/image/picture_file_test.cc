// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/picture_file.h"

#include <lcms2.h>

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/labels.h"
#include "core/base/safe_write.h"
#include "tests/support/picture_bytes.h"
#include "tests/support/process.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

class PictureFile : public testing::Test {
 protected:
  PictureFile() {
    cv::resize(read_picture(hopper_file()), plain_, {131, 150}, 0, 0, cv::INTER_AREA);
    cv::GaussianBlur(plain_, plain_, {}, 1);
    write_picture(plain_file_, plain_);
  }

  fs::path saved(const std::string& options, const std::string& name,
                 const std::string& coder = {}) {
    save_with_magick(plain_file_, options, folder_ / name, coder);
    return folder_ / name;
  }

  fs::path holding(const std::string& bytes, const std::string& name) {
    write_file(folder_ / name, bytes);
    return folder_ / name;
  }

  // Takes the profile over.
  std::string profile_file(cmsHPROFILE profile, const std::string& name) {
    cmsSaveProfileToFile(profile, (folder_ / name).c_str());
    cmsCloseProfile(profile);
    return folder_ / name;
  }

  ScratchFolder folder_;
  fs::path plain_file_ = folder_ / "plain.png";
  cv::Mat3b plain_;
};

TEST_F(PictureFile, ChannelsAreRedGreenBlue) {
  const fs::path file = saved("-fill rgb(200,100,50) -colorize 100", "orange.png");
  EXPECT_EQ(read_picture(file)(0, 0), cv::Vec3b(200, 100, 50));
}

TEST_F(PictureFile, EveryWayOfSavingReadsAsThePlainPicture) {
  struct Variant {
    const char* name;
    const char* options;
    double tolerance;
    const char* coder = "";
  };
  for (const Variant& variant : std::initializer_list<Variant>{
           {"baseline.JPG", "-quality 95", 2},
           {"progressive.jpg", "-quality 95 -interlace JPEG", 2},
           {"cmyk.jpg", "-quality 95 -colorspace CMYK", 2.5},
           {"palette.png", "+dither -colors 250", 4, "PNG8:"},
           {"alpha.png", "", 0, "PNG32:"},
           {"deep.png", "", 0, "PNG48:"},
           {"interlaced.png", "-interlace PNG", 0},
           {"plain.tif", "-compress none", 0},
           {"lzw.tiff", "-compress lzw", 0},
           {"deep.tif", "-depth 16 -compress zip", 0},
           {"cmyk.tif", "-colorspace CMYK", 1},
           {"lossy.webp", "-quality 95", 2.5},
           {"lossless.webp", "-define webp:lossless=true", 0},
           {"new.bmp", "", 0},
           {"old.bmp", "", 0, "BMP3:"},
           {"plain.ppm", "", 0},
           {"ten-bit.ppm", "-depth 10", 0.5},
           {"cmyk16.tif", "-colorspace CMYK -depth 16", 1},
           {"twelve-bit.tif", "-depth 12", 0.1},
           {"float.tif", "-depth 32 -define quantum:format=floating-point -compress zip", 0.1},
           {"half.tif", "-depth 16 -define quantum:format=floating-point -compress zip", 0.1},
           {"wide.tif", "-depth 32", 0.1},
           {"four-bit.tif", "-depth 4 -type TrueColor", 9},
           {"ycbcr.tif", "-colorspace YCbCr -compress lzw", 1},
           {"lab.tif", "-colorspace Lab -depth 16", 2},
           {"tiled.tif", "-define tiff:tile-geometry=64x64", 0},
           {"planes.tif", "-interlace plane", 0},
           {"selection.tif",
            "-alpha set -channel A -evaluate set 30% -define tiff:alpha=unspecified", 0},
           {"wavelet.jp2", "", 0},
           {"stereo.mpo", "-quality 95", 2, "JPEG:"},
           {"really-a-png.jpg", "", 0, "PNG:"},
           {"really-a-webp.jpg", "-quality 95", 2.5, "WEBP:"},
           {"really-a-tiff.png", "", 0, "TIFF:"},
       }) {
    const fs::path file = saved(variant.options, variant.name, variant.coder);
    EXPECT_LE(mean_difference(read_picture(file), plain_), variant.tolerance) << variant.name;
  }
}

// ImageMagick's versions differ in what they do with a linear picture, so the mark is added here.
TEST_F(PictureFile, ALinearPngReadsAsThePlainPicture) {
  const fs::path unmarked =
      saved("-colorspace RGB -set colorspace sRGB -depth 16 -strip", "a.png", "PNG48:");
  const fs::path marked = holding(png_marked_linear(file_bytes(unmarked)), "b.png");
  EXPECT_GT(mean_difference(read_picture(unmarked), plain_), 20);
  EXPECT_LE(mean_difference(read_picture(marked), plain_), 0.5);
}

TEST_F(PictureFile, WhatPhonesSaveIsRead) {
  for (const auto& [name, coding] :
       {std::pair{"a.heic", "hevc"}, {"a.HIF", "hevc"}, {"a.avif", "av1"}}) {
    ASSERT_EQ(run_program({"vips", "heifsave", plain_file_, folder_ / "made", "--Q", "95",
                           "--effort", "0", "--compression", coding})
                  .status,
              0);
    fs::rename(folder_ / "made", folder_ / name);
    EXPECT_LE(mean_difference(read_picture(folder_ / name), plain_), 3) << name;
  }
}

// From sRGB to light in BT.2020, whose white is 1, and on by ITU-R BT.2100.
cv::Mat1w high_range_values(const cv::Mat3b& picture, bool hybrid) {
  const cv::Matx33d wide_from_srgb(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0114, 0.0164, 0.0880,
                                   0.8956);
  cv::Mat1w values;
  for (const cv::Vec3b& pixel : picture) {
    cv::Vec3d light = cv::Vec3d(pixel) / 255;
    for (double& v : light.val) v = v < 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
    light = wide_from_srgb * light;
    const double luminance = 0.203 * light.dot({0.2627, 0.6780, 0.0593}) + 1e-12;
    for (const double v : light.val) {
      const double root = std::pow(0.0203 * v, 0.1593017578125);
      const double scene = 12 * 0.203 * v * std::pow(luminance, -1 / 6.0);
      const double value =
          !hybrid      ? std::pow((0.8359375 + 18.8515625 * root) / (1 + 18.6875 * root), 78.84375)
          : scene <= 1 ? std::sqrt(scene) / 2
                       : 0.17883277 * std::log(scene - 0.28466892) + 0.55991073;
      values.push_back(cv::saturate_cast<uint16_t>(UINT16_MAX * value));
    }
  }
  return values;
}

TEST_F(PictureFile, AHighRangeThatIsDeclaredByCodesReadsAsThePlainPicture) {
  constexpr int kWide = 9;
  for (const auto& [transfer, hybrid] : {std::pair{16, false}, {18, true}}) {
    const cv::Mat1w values = high_range_values(plain_, hybrid);
    const fs::path raw = holding({values.datastart, values.dataend}, "a.rgb");
    ASSERT_EQ(run_program({"convert", "-size", "131x150", "-depth", "16", "-endian", "LSB", raw,
                           "-profile", "/usr/share/color/icc/ghostscript/a98.icc", "PNG48:a.png"},
                          folder_.path())
                  .status,
              0);
    EXPECT_GT(mean_difference(read_picture(folder_ / "a.png"), plain_), 5);
    const fs::path png =
        holding(png_with_codes(file_bytes(folder_ / "a.png"), kWide, transfer), "b.png");
    EXPECT_LE(mean_difference(read_picture(png), plain_), 0.5) << transfer;
    ASSERT_EQ(run_program({"vips", "heifsave", "a.png", "a.heic", "--Q", "95", "--effort", "0",
                           "--bitdepth", "10"},
                          folder_.path())
                  .status,
              0);
    const fs::path heic =
        holding(heif_with_codes(file_bytes(folder_ / "a.heic"), kWide, transfer), "b.heic");
    EXPECT_LE(mean_difference(read_picture(heic), plain_), 2) << transfer;
  }
}

TEST_F(PictureFile, WideColourThatIsDeclaredWithoutAProfileReadsAsThePlainPicture) {
  const cv::Mat3b red(16, 16, cv::Vec3b(220, 60, 40));
  write_picture(folder_ / "adobe.jpg", cv::Mat3b(red.size(), cv::Vec3b(190, 62, 45)));
  const fs::path jpeg =
      holding(jpeg_with_exif(file_bytes(saved("", "a.jpg")), exif_data(1)), "b.jpg");
  EXPECT_EQ(mean_difference(read_picture(jpeg), read_picture(folder_ / "a.jpg")), 0);
  save_with_magick(folder_ / "adobe.jpg", "-strip", folder_ / "a.jpg");
  const fs::path adobe =
      holding(jpeg_with_exif(file_bytes(folder_ / "a.jpg"), exif_for_adobe_rgb()), "b.jpg");
  EXPECT_LE(mean_difference(read_picture(adobe), red), 2);
  const std::string p3 = encode_picture("a.png", cv::Mat3b(red.size(), cv::Vec3b(203, 73, 53)));
  EXPECT_LE(mean_difference(read_picture(holding(png_with_codes(p3, 12, 13), "b.png")), red), 2);
}

TEST_F(PictureFile, TheReportedFilesWithDeclaredColourAreRead) {
  SKIP_WITHOUT_SHARED_DATA();
  const cv::Mat3b plain = read_picture(shared_data("faults/hdr-plain.png"));
  for (const std::string name : {"control-srgb.heic", "hdr-pq.heic", "hdr-hlg.heic",
                                 "hdr-pq-cicp.png", "p3-nclx.heic", "adobe-rgb-dcf.jpg"}) {
    EXPECT_LE(mean_difference(read_picture(shared_data("faults/" + name)), plain), 3) << name;
  }
}

TEST_F(PictureFile, ASoundFileThatIsNotReadIsNotCalledDamaged) {
  EXPECT_TRUE(
      fails_with([&] { read_picture(saved("-colorspace Lab -depth 16 -alpha set", "a.tif")); },
                 Fault::kUnsuited, {"a.tif", "Lab with transparency"}));
  // One row of 70,000 pixels, which is past ImageMagick's limit on Debian 12 and 13.
  std::string bmp = file_bytes(saved("-resize 4x1! -type TrueColor", "a.bmp", "BMP3:"));
  bmp.replace(18, 3, "\x70\x11\x01").resize(54 + 3 * 70'000);
  EXPECT_TRUE(fails_with([&] { read_picture(holding(bmp, "b.bmp")); }, Fault::kLimit,
                         {"70000 × 1", "16000"}));
}

TEST_F(PictureFile, AResolutionWithoutAUnitIsNone) {
  for (const char* name : {"a.tif", "a.png", "a.jpg"}) {
    EXPECT_EQ(load_picture(saved("-set units undefined -density 300", name)).resolution.across, 72)
        << name;
  }
}

TEST_F(PictureFile, AnExifResolutionWithoutAUnitIsNone) {
  using namespace std::string_literals;
  // 300 each way, in unit 1.
  const std::string exif =
      "\xff\xe1\0\x42"
      "Exif\0\0MM\0*\0\0\0\x08\0\x03"
      "\x01\x1a\0\x05\0\0\0\x01\0\0\0\x32"
      "\x01\x1b\0\x05\0\0\0\x01\0\0\0\x32"
      "\x01\x28\0\x03\0\0\0\x01\0\x01\0\0"
      "\0\0\0\0\0\0\x01\x2c\0\0\0\x01"s;
  const FileBytes plain = read_file(saved("-strip", "plain.jpg"), UINT32_MAX);
  std::string bytes(static_cast<const char*>(plain.storage.get()), plain.bytes.size());
  EXPECT_EQ(load_picture(holding(bytes.insert(2, exif), "a.jpg")).resolution.across, 72);
}

TEST_F(PictureFile, TheFilesThatUsersReportedAreRead) {
  SKIP_WITHOUT_SHARED_DATA();
  const cv::Mat3b plain = read_picture(shared_data("faults/plain.png"));
  for (const std::string name : {"canon.HIF", "cmyk16.tif", "dpi300.jpg", "float32.tif",
                                 "linear16-gAMA.png", "raw-exif-6.png", "samsung-no-eoi.jpg",
                                 "saved-selection.tif", "stereo.mpo", "trailing-newline.gif"}) {
    cv::Mat3b picture = read_picture(shared_data("faults/" + name));
    cv::resize(picture, picture, plain.size(), 0, 0, cv::INTER_AREA);
    // They were reduced in several ways, and the inks do not say which press they are for.
    EXPECT_LE(mean_difference(picture, plain), name == "cmyk16.tif" ? 15 : 6) << name;
  }
}

TEST_F(PictureFile, GreyFilesReadAsTheirRgbCopy) {
  const cv::Mat3b grey = read_picture(saved("-colorspace Gray", "copy.png", "PNG24:"));
  for (const char* name : {"grey.png", "grey.jpg", "grey.tif", "grey.pgm"}) {
    EXPECT_LE(mean_difference(read_picture(saved("-colorspace Gray -quality 95", name)), grey), 1)
        << name;
  }
  const cv::Mat3b halves = read_picture(saved("-monochrome", "halves.png", "PNG24:"));
  EXPECT_EQ(mean_difference(read_picture(saved("-monochrome", "halves.pbm")), halves), 0);
  const cv::Mat3b veiled = grey * 0.4 + cv::Scalar::all(0.6 * 255);
  const fs::path file = saved("-colorspace Gray -alpha set -channel A -evaluate set 40%", "a.tif");
  EXPECT_LE(mean_difference(read_picture(file), veiled), 1);
}

TEST_F(PictureFile, EveryOrientationIsTurnedUpright) {
  const std::array<std::pair<const char*, const char*>, 8> stored = {
      {{"", "TopLeft"},
       {"-flop", "TopRight"},
       {"-rotate 180", "BottomRight"},
       {"-flip", "BottomLeft"},
       {"-transpose", "LeftTop"},
       {"-rotate 270", "RightTop"},
       {"-transverse", "RightBottom"},
       {"-rotate 90", "LeftBottom"}}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const std::string turn = stored[orientation - 1].first;
    const std::string exif = exif_data(orientation);
    const fs::path jpeg =
        holding(jpeg_with_exif(file_bytes(saved(turn + " -quality 95", "a.jpg")), exif), "b.jpg");
    for (const fs::path& file : {
             jpeg,
             holding(png_with_exif(file_bytes(saved(turn + " -strip", "a.png")), exif), "b.png"),
             holding(png_with_raw_exif(file_bytes(folder_ / "a.png"), exif), "c.png"),
             saved(turn + " +repage -orient " + stored[orientation - 1].second, "a.tif"),
             (save_with_magick(jpeg, "-define webp:lossless=true", folder_ / "a.webp"),
              folder_ / "a.webp"),
         }) {
      EXPECT_LE(mean_difference(read_picture(file), plain_), 2) << orientation << file;
    }
  }
}

TEST_F(PictureFile, TransparencyCountsAsPaperWhateverColourItHides) {
  for (const double opacity : {0.0, 0.4}) {
    cv::Mat3b expected;
    plain_.convertTo(expected, CV_8U, opacity, 255 * (1 - opacity));
    const std::string options = "-define webp:lossless=true -alpha set -channel A -evaluate set " +
                                std::to_string(100 * opacity) + "% +channel";
    for (const char* name : {"a.png", "a.tif", "a.webp", "a.bmp"}) {
      EXPECT_LE(mean_difference(read_picture(saved(options, name)), expected), 1)
          << name << opacity;
    }
  }
}

TEST_F(PictureFile, ColourProfilesAreConvertedToSrgb) {
  const cmsCIExyY white = {0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE wide = {{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 1.6);
  const std::array curves = {curve, curve, curve};
  const std::string from = "-profile " + profile_file(cmsCreate_sRGBProfile(), "srgb.icc");
  const std::string to_wide =
      " -profile " + profile_file(cmsCreateRGBProfile(&white, &wide, curves.data()), "wide.icc");
  const std::string to_grey =
      " -profile " + profile_file(cmsCreateGrayProfile(&white, curve), "grey.icc");
  cmsFreeToneCurve(curve);

  ASSERT_GT(mean_difference(read_picture(saved(from + to_wide + " -strip", "bare.png")), plain_),
            10);
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.webp"}) {
    EXPECT_LE(mean_difference(read_picture(saved(from + to_wide + " -quality 98", name)), plain_),
              3)
        << name;
  }
  const fs::path grey =
      saved("-fill gray(100) -colorize 100 -type TrueColor " + from + to_grey + " -type Grayscale",
            "grey.jpg");
  EXPECT_LE(mean_difference(read_picture(grey), cv::Mat3b(plain_.size(), {100, 100, 100})), 1);
}

TEST_F(PictureFile, AFileSeparatedForPrintIsReadThroughItsProfile) {
  const std::string to_print = "-intent relative -black-point-compensation -quality 98 -profile " +
                               profile_file(cmsCreate_sRGBProfile(), "srgb.icc") +
                               " -profile /usr/share/color/icc/ghostscript/default_cmyk.icc";
  ASSERT_GT(mean_difference(read_picture(saved(to_print + " -strip", "bare.jpg")), plain_), 8);
  for (const char* name : {"a.jpg", "a.tif"}) {
    EXPECT_LE(mean_difference(read_picture(saved(to_print, name)), plain_), 4) << name;
  }
}

TEST_F(PictureFile, AProfileLeftOverFromOtherChannelsIsIgnored) {
  const std::string jpeg = file_bytes(saved("-quality 95", "a.jpg"));
  for (const std::string name : {"default_gray.icc", "default_cmyk.icc"}) {
    const std::string profile = file_bytes("/usr/share/color/icc/ghostscript/" + name);
    const fs::path file = holding(jpeg_with_profile(jpeg, profile), "b.jpg");
    EXPECT_EQ(mean_difference(read_picture(file), read_picture(folder_ / "a.jpg")), 0) << name;
  }
}

TEST_F(PictureFile, AJpegDamagedInTheMiddleIsNamedAsDamaged) {
  const std::string whole = file_bytes(hopper_file());
  cv::RNG random(1);
  for (int round = 0; round < 20; ++round) {
    std::string bytes = whole;
    const int start = random.uniform(10000, 50000);
    if (round % 3 == 0) bytes.erase(start, 2048);
    if (round % 3 == 1) bytes.replace(start, 2048, 2048, '\0');
    for (int i = 0; round % 3 == 2 && i < 2048; ++i)
      bytes[start + i] = static_cast<char>(random(256));
    EXPECT_TRUE(
        fails_with([&] { read_picture(holding(bytes, "a.jpg")); }, Fault::kDamaged, {"a.jpg"}))
        << round;
  }
}

TEST_F(PictureFile, AFileCutAnywhereIsNamedAsDamaged) {
  for (const fs::path& whole :
       {saved("", "a.jpg"), saved("-interlace JPEG", "progressive.jpg"), saved("", "a.png"),
        saved("", "a.tif"), saved("", "a.webp"), saved("", "a.bmp"), saved("", "a.gif"),
        saved("", "a.ppm"),
        // As with a thumbnail, an end marker comes before the picture's own.
        holding(jpeg_with_exif(file_bytes(folder_ / "a.jpg"), exif_data(1) + "\xff\xd9"),
                "b.jpg")}) {
    const std::string bytes = file_bytes(whole);
    for (const double share : {0.0, 0.002, 0.05, 0.5, 0.95}) {
      const std::string name = "cut" + whole.extension().string();
      const fs::path cut =
          holding(bytes.substr(0, static_cast<size_t>(share * bytes.size())), name);
      EXPECT_TRUE(fails_with([&] { read_picture(cut); }, Fault::kDamaged,
                             {name, share == 0 ? "empty" : "cut short"}))
          << whole << share;
    }
  }
}

TEST_F(PictureFile, AJpegWithAllItsPixelsIsWholeHoweverItEnds) {
  for (const char* options : {"-quality 95", "-quality 95 -interlace JPEG"}) {
    const std::string jpeg = file_bytes(saved(options, "a.jpg"));
    const std::string endless = jpeg.substr(0, jpeg.size() - 2);
    for (const std::string& bytes :
         {jpeg + "ftypmp42\xff\xda video", jpeg + jpeg /* as Ultra HDR has its gain map */, endless,
          endless + std::string(300, '\0') + "\xff\xd9",
          std::string(jpeg).insert(jpeg.find("\xff\xdb"), "stray")}) {
      EXPECT_LE(mean_difference(read_picture(holding(bytes, "b.jpg")), plain_), 2);
    }
  }
}

TEST_F(PictureFile, APaddedGifIsWhole) {
  const fs::path gif = saved("", "a.gif");
  for (const std::string& padding : {std::string(9, '\0'), std::string("\n")}) {
    const fs::path padded = holding(file_bytes(gif) + padding, "b.gif");
    EXPECT_EQ(mean_difference(read_picture(padded), read_picture(gif)), 0);
  }
}

TEST_F(PictureFile, WhatIsNoPictureIsNamed) {
  EXPECT_TRUE(fails_with([&] { read_picture(holding("Dear diary", "notes.png")); }, Fault::kDamaged,
                         {"notes.png", "not a picture"}));
  EXPECT_TRUE(fails_with([&] { read_picture(folder_ / "gone.png"); }, Fault::kFile,
                         {"gone.png", "No such file"}));
  EXPECT_TRUE(fails_with([&] { read_picture(folder_.path()); }, Fault::kFile, {"directory"}));
}

TEST_F(PictureFile, ARawFileIsNotTakenForItsThumbnailNorADocumentForAPicture) {
  EXPECT_TRUE(fails_with([&] { read_picture(saved("", "a.NEF", "TIFF:")); }, Fault::kUnsuited,
                         {"a.NEF", "Export it"}));
  const fs::path svg =
      holding(R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)", "a.jpg");
  EXPECT_TRUE(fails_with([&] { read_picture(svg); }, Fault::kDamaged, {"not a picture"}));
}

TEST_F(PictureFile, ASmallFileThatClaimsHugeDimensionsIsRefused) {
  // The width (0x100) and the height (0x101) become 60,000.
  std::string tiff = file_bytes(saved("-define tiff:rows-per-strip=60000 -compress lzw", "a.tif"));
  for (const char tag : {'\0', '\1'}) {
    tiff.replace(tiff.rfind(tag + std::string("\x01\x03\0\x01\0\0\0", 7)) + 8, 2, "\x60\xea");
  }
  for (const fs::path& file :
       {holding(tiff, "a.tif"), holding(png_claiming(16001), "a.png"),
        holding(png_claiming(900000), "b.png"), holding(jpeg_claiming(65000), "a.jpg"),
        holding("P5 40000 40000 255 abc", "a.pgm")}) {
    EXPECT_TRUE(fails_with([&] { read_picture(file); }, Fault::kLimit, {"256 megapixels"})) << file;
  }
  EXPECT_EQ(picture_pixels(holding(png_claiming(16000), "c.png")), kMaxPixels);
}

TEST_F(PictureFile, EachFormatWrittenReadsBack) {
  for (const char* name : {"a.png", "a.JPG", "a.jpeg", "a.tif", "a.webp", "a.bmp"}) {
    write_picture(folder_ / name, plain_);
    EXPECT_LE(mean_difference(read_picture(folder_ / name), plain_), 3) << name;
  }
  write_picture(folder_ / "part.png", plain_({10, 20, 31, 40}));
  EXPECT_EQ(mean_difference(read_picture(folder_ / "part.png"), plain_({10, 20, 31, 40})), 0);
}

TEST_F(PictureFile, TheResolutionIsKeptInEveryFormat) {
  const Resolution read =
      load_picture(saved("-units PixelsPerInch -density 300x150", "in.jpg")).resolution;
  EXPECT_EQ(std::pair(read.across, read.down), std::pair(300.0, 150.0));
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.webp", "a.bmp"}) {
    write_picture(folder_ / name, plain_, {.resolution = read});
    const Resolution again = load_picture(folder_ / name).resolution;
    EXPECT_EQ(std::pair(again.across, again.down), std::pair(300.0, 150.0)) << name;
  }
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.bmp"}) {
    const Finished other =
        run_program({"identify", "-units", "PixelsPerInch", "-format", "%x", folder_ / name});
    EXPECT_NEAR(std::stod(other.out), 300, 0.1) << name;
  }
  EXPECT_EQ(load_picture(saved("", "none.gif")).resolution.across, 72);
}

TEST_F(PictureFile, GreyAndAlphaAreWritten) {
  write_picture(folder_ / "grey.png", cv::Mat1b(3, 5, 77));
  EXPECT_EQ(read_picture(folder_ / "grey.png")(2, 4), cv::Vec3b(77, 77, 77));
  for (const char* name : {"alpha.png", "alpha.tif", "alpha.webp"}) {
    write_picture(folder_ / name, cv::Mat2b(3, 5, {0, 55}));
    EXPECT_EQ(read_picture(folder_ / name)(2, 4), cv::Vec3b(200, 200, 200)) << name;
  }
}

TEST_F(PictureFile, OtherProgramsSeeTheComment) {
  for (const char* name : {"a.png", "a.jpg"}) {
    write_picture(folder_ / name, plain_, {"Made up"});
    EXPECT_EQ(run_program({"identify", "-format", "%c", folder_ / name}).out, "Made up") << name;
  }
}

TEST_F(PictureFile, ALabelIsFoundWhereverItsFormatKeepsIt) {
  const std::string comment = std::string(kSyntheticLabel) + " Case 12.";
  for (const char* name : {"a.png", "a.jpg"}) {
    write_picture(folder_ / name, plain_, {comment});
    EXPECT_TRUE(load_picture(folder_ / name).is_labelled(kSyntheticLabel)) << name;
    EXPECT_FALSE(load_picture(folder_ / name).is_labelled(kAlteredLabel)) << name;
  }
  for (const char* name : {"b.tif", "b.png", "b.jpg"}) {
    save_with_magick(folder_ / "a.jpg", "", folder_ / name);
    EXPECT_TRUE(load_picture(folder_ / name).is_labelled(kSyntheticLabel)) << name;
  }
  const fs::path xmp = holding("<x:xmpmeta>" + comment + "</x:xmpmeta>", "a.xmp");
  EXPECT_TRUE(
      load_picture(saved("-profile " + xmp.string(), "c.jpg")).is_labelled(kSyntheticLabel));
  EXPECT_FALSE(load_picture(plain_file_).is_labelled(kSyntheticLabel));
}

TEST_F(PictureFile, AFormatThatWouldLoseSomethingIsRefused) {
  EXPECT_TRUE(fails_with([&] { write_picture(folder_ / "a.jpg", cv::Mat2b(2, 2)); }, Fault::kUsage,
                         {"a.jpg", "transparency"}));
  EXPECT_TRUE(fails_with([&] { write_picture(folder_ / "a.bmp", plain_, {"label"}); },
                         Fault::kUsage, {"a.bmp", "labelled"}));
  EXPECT_TRUE(fails_with([&] { write_picture(folder_ / "a.heic", plain_); }, Fault::kUsage,
                         {"a.heic", "PNG"}));
}

}  // namespace
}  // namespace facesketch
