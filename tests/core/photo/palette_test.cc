// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/palette.h"

#include <opencv2/core.hpp>

#include "core/image/filters.h"
#include "core/photo/print.h"
#include "core/photo/retouching.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

// Bands of hair, skin and cloth from the top down, all drawn in one tone.
struct Dummy {
  Plate plate{{}, {{88, 130}, {168, 130}}};
  Negative negative;

  explicit Dummy(float tone) {
    const cv::Size size(256, 320);
    plate.cheeks = cv::Mat1b::zeros(size);
    for (const float side : {-0.55F, 0.55F})
      fill_on_face(plate.cheeks, plate.eyes, {side, 0.57F}, {0.2F, 0.2F});
    plate.darkness = cv::Mat1f(size, tone);
    negative = {cv::Mat_<Shares>(size, Shares()), cv::Mat1f(size, 0), cv::Mat2f::zeros(size),
                cv::Mat1f(size, 1)};
    for (int y = 0; y < size.height; ++y) {
      const Material material = y < 60 ? kHairMaterial : y < 280 ? kSkinMaterial : kClothMaterial;
      for (int x = 0; x < size.width; ++x) negative.materials(y, x)[material] = 1;
    }
  }

  [[nodiscard]] Palette palette(const PhotoOptions& options) const {
    return palette_of(plate, negative, options);
  }
};

PhotoOptions options_from(const std::string& text) {
  PhotoOptions options;
  parse_options(option_table(options), text);
  return options;
}

TEST(PhotoPalette, UndescribedHairAndClothesAreAsDarkAsTheyAreDrawn) {
  Palette lighter = Dummy(0).palette({});
  for (const float tone : {0.25F, 0.5F, 0.75F, 1.1F}) {
    const Palette darker = Dummy(tone).palette({});
    for (const Material material : {kHairMaterial, kClothMaterial})
      EXPECT_LT(lightness(darker.at(material)), lightness(lighter.at(material))) << tone;
    lighter = darker;
  }
}

TEST(PhotoPalette, UndescribedHairIsNeverBlondOnDarkSkin) {
  for (const float tone : {0.F, 0.1F, 0.3F, 0.6F}) {
    const Dummy dummy(tone);
    for (const std::string skin : {"6", "8", "10"}) {
      const cv::Vec3b hair = dummy.palette(options_from("--skin " + skin))[kHairMaterial];
      EXPECT_LT(hair[0] - hair[2], 10) << skin << " " << tone;
    }
  }
}

TEST(PhotoPalette, ABeardHasTheHairsColourUnlessItHasItsOwn) {
  const Dummy dummy(0.5F);
  const Palette matching = dummy.palette(options_from("--hair red"));
  EXPECT_EQ(matching[kBeardMaterial], matching[kHairMaterial]);
  const Palette apart = dummy.palette(options_from("--hair red --beard-colour gray"));
  EXPECT_EQ(apart[kHairMaterial], matching[kHairMaterial]);
  EXPECT_EQ(apart[kBeardMaterial], cv::Vec3b(0x94, 0x92, 0x8e));
}

TEST(PhotoPrint, AnyColoursHoldUnderAnyShade) {
  cv::RNG random(7);
  for (int round = 0; round < 8; ++round) {
    Dummy dummy(0);
    random.fill(dummy.negative.shade, cv::RNG::NORMAL, random.uniform(-0.4, 0.4), 0.1);
    Palette palette;
    for (cv::Vec3b& colour : palette) random.fill(colour, cv::RNG::UNIFORM, 20, 235);
    const cv::Mat4b print = print_of(dummy.plate, dummy.negative, palette);
    for (const auto& [material, row] :
         {std::pair{kHairMaterial, 20}, {kSkinMaterial, 170}, {kClothMaterial, 290}}) {
      const cv::Scalar mean = cv::mean(print.rowRange(row, row + 20));
      for (int i = 0; i < 3; ++i) EXPECT_NEAR(mean[i], palette.at(material)[i], 6) << round;
    }
  }
}

TEST(PhotoPrint, ShadedCheeksDoNotBleachTheForehead) {
  Dummy dummy(0);
  dummy.negative.shade -= 0.7 * blurred(shares_of(dummy.plate.cheeks), 6);
  even_out_skin(dummy.plate, dummy.negative);
  const Palette palette = dummy.palette(options_from("--skin 5"));
  EXPECT_NEAR(print_of(dummy.plate, dummy.negative, palette)(80, 128)[1], palette[kSkinMaterial][1],
              12);
}

TEST(PhotoPrint, LipsThatWereLeftAsPaperAreNoTeeth) {
  Dummy dummy(0);
  const cv::Rect lips(105, 205, 46, 18);
  dummy.plate.lips = cv::Mat1b::zeros(dummy.plate.darkness.size());
  dummy.plate.lips(lips) = 255;
  dummy.negative.shade(lips) = 0.2F;
  for (Shares& shares : dummy.negative.materials(lips)) shares = {0, 0, 0, 0, 0, 1};
  fill_lips(dummy.plate, dummy.negative);
  const Palette palette = dummy.palette(options_from("--skin 5"));
  const cv::Vec4b colour = print_of(dummy.plate, dummy.negative, palette)(214, 128);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(colour[i], palette[kSkinMaterial][i], 12);
}

TEST(PhotoOptions, ACaseBringsTheCaptionAndMustFitIt) {
  EXPECT_FALSE(options_from("").captioned());
  EXPECT_TRUE(options_from("--case 17/204").captioned());
  EXPECT_TRUE(fails_with([] { options_from("--case " + std::string(81, 'x')); }, Fault::kUsage,
                         {"case", "80"}));
}

}  // namespace
}  // namespace facesketch
