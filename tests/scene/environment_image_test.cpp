#include "tests/scene/image_support.hpp"

#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>
#include <stb/stb_image_write.h>

// The library has it, and its header does not.
extern "C" unsigned char* stbi_zlib_compress(unsigned char* data, int length, int* packed_length, int quality);

namespace isomarch {
namespace {

using namespace std::string_literals;

class EnvironmentImages : public ImageTest {
 protected:
  /// One column of two pixels, away from the origin.
  static void put_exr(const char* name, Imf::Rgba top, Imf::Rgba bottom, Imf::RgbaChannels channels = Imf::WRITE_RGBA) {
    const Imath::Box2i window({0, -1}, {0, 0});
    const std::array pixels{top, bottom};
    Imf::RgbaOutputFile file(name, window, window, channels);
    file.setFrameBuffer(&pixels[1], 1, 1);
    file.writePixels(2);
  }

  /// With 16 bits a pixel. `size` is the width and height as PNG stores them. The checksums are not read.
  static std::string grey_png(const char (&size)[9], std::string rows) {
    int length = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> packed(
        stbi_zlib_compress(reinterpret_cast<unsigned char*>(rows.data()), std::ssize(rows), &length, 5), std::free);
    const std::string count{0, 0, static_cast<char>(length >> 8), static_cast<char>(length)};
    return "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"s + std::string(size, 8) + "\x10\0\0\0\0sum."s + count + "IDAT" +
           std::string(packed.get(), packed.get() + length) + "sum.\0\0\0\0IENDsum."s;
  }

  /// A pixel is its three bytes times 2^(fourth - 136).
  const std::string flat_hdr = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\x80\x40\x20\x81\x80\x80\x80\x8b";
  const std::string run_length_hdr =
      "#?RGBE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x87\x20\1\0\x88\x82"s;
};

TEST_F(EnvironmentImages, RadianceFilesHaveTheirValues) {
  put("flat.HDR", flat_hdr);
  EXPECT_THAT(pixels_of("flat.HDR"), ElementsAre(glm::vec3(1, 0.5, 0.25), glm::vec3(1024)));
  put("runs.hdr", run_length_hdr);
  std::vector expected(8, glm::vec3(2, 1, 0.5));
  expected.back().b = 0;
  EXPECT_EQ(pixels_of("runs.hdr"), expected);
}

TEST_F(EnvironmentImages, RadianceFilesStandUprightInEveryOrientation) {
  // The picture is 1 2 3 above 4 5 6.
  const std::map<std::string, std::string> orders{
      {"-Y 2 +X 3", "123456"}, {"-Y 2 -X 3", "321654"}, {"+Y 2 +X 3", "456123"}, {"+Y 2 -X 3", "654321"},
      {"+X 3 -Y 2", "142536"}, {"+X 3 +Y 2", "415263"}, {"-X 3 -Y 2", "362514"}, {"-X 3 +Y 2", "635241"}};
  for (const auto& [size, order] : orders) {
    std::string text = "#?RADIANCE\n\n" + size + "\n";
    for (const char digit : order) text += std::string(3, static_cast<char>(32 * (digit - '0'))) + "\x83";
    put(size, text);
    using glm::vec3;
    EXPECT_THAT(pixels_of(size), ElementsAre(vec3(1), vec3(2), vec3(3), vec3(4), vec3(5), vec3(6))) << size;
    EXPECT_EQ(load_environment_image(size, {})->width, 3);
  }
}

TEST_F(EnvironmentImages, RadianceHeadersAreObeyed) {
  const std::vector<std::pair<std::string, glm::vec3>> reds{
      {"EXPOSURE=4\n", {0.25, 0, 0}},
      {"EXPOSURE= 4.0e0\r\nEXPOSURE=0.5\r\n\tEXPOSURE=9\r\nCOLORCORR=4 1 1\r\n", {0.125, 0, 0}},
      {"EXPOSURE=0\nPRIMARIES=0 0 0 0 0 0 0 0\n", {1, 0, 0}},
      {"PRIMARIES= 0.3 0.6 0.64 0.33 0.15 0.06 0.3127 0.329\n", {0, 1, 0}},
  };
  for (int i = 0; const auto& [lines, red] : reds) {
    const std::string name = std::to_string(++i);
    put(name, "#?RADIANCE\n" + lines + "\n-Y 1 +X 1\n\x80\0\0\x81"s);
    EXPECT_THAT(pixels_of(name), ElementsAre(IsNear(red, 1e-5))) << lines;
  }
}

TEST_F(EnvironmentImages, OtherRadianceFilesAreRefusedWithTheirReason) {
  const std::map<std::string, std::string> files{
      {"XYZE", "FORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x80\x80\x80\x81"},
      {"old run-length", "\n-Y 1 +X 200\n\x80\x80\x80\x81\1\1\1\xc7"},
      {"faulty line", "EXPOSURE=bright\n\n-Y 1 +X 1\n\x80\x80\x80\x81"},
      {"no colour space", "PRIMARIES=1 1 1 1 1 1 1 1\n\n-Y 1 +X 1\n\x80\x80\x80\x81"},
      {"no size", "\n-Y 1 +Y 1\n\x80\x80\x80\x81"}};
  for (const auto& [reason, text] : files) {
    put("a.hdr", "#?RADIANCE\n" + text);
    EXPECT_THAT(error_of("a.hdr"), HasSubstr(reason));
  }
}

TEST_F(EnvironmentImages, PngAndJpegAreSrgbWhateverTheirNames) {
  constexpr float middle = 0.21586;  // 128 of 255.
  const std::vector<unsigned char> samples{128, 255, 0, 51};
  const std::array<glm::vec3, 4> by_channels{
      {glm::vec3(middle), glm::vec3(middle), {middle, 1, 0}, {middle / 5, 0.2, 0}}};
  for (int channels = 1; channels <= 4; ++channels) {
    const std::string name = std::to_string(channels) + ".JPG";
    stbi_write_png(name.c_str(), 1, 1, channels, samples.data(), 0);
    EXPECT_THAT(pixels_of(name), ElementsAre(IsNear(by_channels.at(channels - 1), 1e-4)));
  }
  stbi_write_jpg("photo.hdr", 1, 1, 3, samples.data(), 100);
  EXPECT_THAT(pixels_of("photo.hdr"), ElementsAre(IsNear(by_channels[2], 0.02)));
  put("deep.png", grey_png("\0\0\0\1\0\0\0\1", "\0\x01\x80"s));
  EXPECT_THAT(pixels_of("deep.png"), ElementsAre(IsNear(glm::vec3(0x180 / 65535.0 / 12.92), 1e-7)));
}

TEST_F(EnvironmentImages, SmallFilesCannotAskForMuch) {
  put("a.png", grey_png("\0\0\x40\1\0\0\0\1", "abc"));
  EXPECT_THAT(error_of("a.png"), HasSubstr("it is 16385×1; the limit is"));
  put("a.png", grey_png("\0\0\x40\0\0\0\x20\0", "abc"));
  EXPECT_THAT(error_of("a.png"), HasSubstr("damaged"));
  put("a.png", grey_png("\0\0\0\1\0\0\0\1", std::string(1'000'000, '\0')));
  EXPECT_THAT(error_of("a.png"), HasSubstr("damaged"));

  const unsigned char grey = 100;
  stbi_write_jpg("a.jpg", 1, 1, 1, &grey, 90);
  std::string jpeg = contents("a.jpg");
  const size_t scan = jpeg.find("\xff\xda");
  const std::string one_scan = jpeg.substr(scan, jpeg.size() - 2 - scan);
  for (int i = 0; i < 100; ++i) jpeg.insert(scan, one_scan);
  put("a.jpg", jpeg);
  EXPECT_THAT(error_of("a.jpg"), HasSubstr("more scans than the limit"));
}

TEST_F(EnvironmentImages, ExrFilesHaveTheirValuesAndOnlyLight) {
  put_exr("sky.Exr", {1, 0.5, 300}, {-1, half::qNan(), half::posInf()});
  EXPECT_THAT(pixels_of("sky.Exr"), ElementsAre(glm::vec3(1, 0.5, 300), glm::vec3(0, 0, 65504)));
  {
    const Imf::Rgba pixel(1, 2, 3);
    Imf::TiledRgbaOutputFile file("tiled.exr", 1, 1, 16, 16, Imf::MIPMAP_LEVELS);
    file.setFrameBuffer(&pixel, 1, 1);
    file.writeTile(0, 0);
  }
  EXPECT_THAT(pixels_of("tiled.exr"), ElementsAre(glm::vec3(1, 2, 3)));
  put_exr("alpha.exr", {1, 1, 1}, {1, 1, 1}, Imf::WRITE_A);
  EXPECT_THAT(error_of("alpha.exr"), HasSubstr("the channels R, G and B"));
}

TEST_F(EnvironmentImages, AFileCutAnywhereIsRefused) {
  put_exr("whole.exr", {1, 1, 1}, {2, 2, 2});
  const std::vector<unsigned char> grey(64, 100);
  stbi_write_png("whole.png", 8, 8, 1, grey.data(), 0);
  stbi_write_jpg("whole.jpg", 8, 8, 1, grey.data(), 90);
  const std::string png = contents("whole.png");
  const std::map<std::string, std::string> wholes{
      {"cut.png", png.substr(0, png.size() - 4)},  // The last checksum may go unread.
      {"cut.jpg", contents("whole.jpg")},
      {"cut.exr", contents("whole.exr")},
      {"flat.hdr", flat_hdr},
      {"runs.hdr", run_length_hdr}};
  for (const auto& [name, whole] : wholes) {
    for (size_t size = 0; size < whole.size(); ++size) {
      put(name, whole.substr(0, size));
      ASSERT_THAT(error_of(name), HasSubstr("cannot read " + name)) << size;
    }
  }
}

TEST_F(EnvironmentImages, ACorruptFileOrOneOfAnotherFormatIsRefused) {
  put("long run.hdr", run_length_hdr.substr(0, run_length_hdr.size() - 2) + "\xff\x82");
  EXPECT_THAT(error_of("long run.hdr"), HasSubstr("damaged"));
  put("page.hdr", "<html>404</html>");
  EXPECT_THAT(error_of("page.hdr"), HasSubstr("not an OpenEXR, Radiance, PNG or JPEG picture"));
  put("nothing.png", "");
  EXPECT_THAT(error_of("nothing.png"), HasSubstr("it is empty"));
}

}  // namespace
}  // namespace isomarch
