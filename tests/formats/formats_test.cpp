#include "app/formats/picture_file.hpp"
#include "app/formats/png.hpp"
#include "tests/system/scratch.hpp"

#include <random>

namespace isomarch {
namespace {

using Formats = ScratchTest;

TEST_F(Formats, NoiseSurvivesPngWithAndWithoutAlpha) {
  constexpr size_t colour_type_offset = 25;
  std::mt19937 random(1);
  for (const glm::ivec2 size : {glm::ivec2(1, 1), {3, 700}, {517, 301}}) {
    for (const bool opaque : {true, false}) {
      Picture picture(size);
      for (auto& pixel : picture.pixels) pixel = {random(), random(), random(), opaque ? 255 : random() % 255};
      write_png("a.png", picture);
      EXPECT_EQ(contents("a.png")[colour_type_offset], opaque ? 2 : 6);
      EXPECT_TRUE(read_png("a.png").picture().pixels == picture.pixels);
    }
  }
}

TEST_F(Formats, PngEndsWithTheKnownChecksum) {
  EXPECT_THAT(encode_png(Picture({1, 1})), testing::EndsWith("IEND\xAE\x42\x60\x82"));
}

TEST_F(Formats, PngSaysThatItIsSrgbBeforeItsPixels) {
  const std::string chunk("\0\0\0\1sRGB\0\xAE\xCE\x1C\xE9", 13);
  for (const std::string& png : {encode_png(Picture({1, 1})), encode_png(Canvas({3, 4}, {{1, 1}, {1, 1}}))}) {
    EXPECT_LT(png.find(chunk), png.find("IDAT"));
  }
}

TEST_F(Formats, ARegionKeepsItsPlace) {
  const Region region{{7, 20}, {5, 3}};
  write_picture(Canvas({30, 40}, region), "a.png");
  write_picture(Canvas({30, 40}, region, {Layer::Color, Layer::Depth}), "a.exr");
  for (const char* name : {"a.png", "a.exr"}) {
    EXPECT_TRUE(read_picture(name).region() == region);
    EXPECT_TRUE(read_picture(name).whole_size() == glm::ivec2(30, 40));
  }
}

TEST_F(Formats, ColourTooBrightForHalfFloatsStaysFinite) {
  FloatImage image({1, 1});
  image.pixels[0] = {1e9, 1, 0, 1};
  Canvas canvas({1, 1}, {{0, 0}, {1, 1}}, {Layer::Color});
  canvas.paste(image, Layer::Color, {0, 0}, canvas.region());
  EXPECT_THAT(std::span(reinterpret_cast<std::uint16_t*>(canvas.bytes().data()), 4)[0], 0x7BFF);
}

}  // namespace
}  // namespace isomarch
