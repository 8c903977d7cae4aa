#include "scene/environment_image.hpp"

#include "tests/output/scratch.hpp"

#include <ImfRgbaFile.h>
#include <ImfTiledRgbaFile.h>

namespace isomarch {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class EnvironmentImages : public ScratchTest {
 protected:
  static std::vector<glm::vec3> pixels_of(const std::string& name) { return load_environment_image(name, {})->pixels; }

  static std::string error_of(const std::string& name) {
    try {
      pixels_of(name);
    } catch (const SceneError& error) {
      return error.what();
    }
    return "no error";
  }

  /// One column of two pixels, away from the origin.
  static void put_exr(const char* name, Imf::Rgba top, Imf::Rgba bottom, Imf::RgbaChannels channels = Imf::WRITE_RGBA) {
    const Imath::Box2i window({0, -1}, {0, 0});
    const std::array pixels{top, bottom};
    Imf::RgbaOutputFile file(name, window, window, channels);
    file.setFrameBuffer(&pixels[1], 1, 1);
    file.writePixels(2);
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
  EXPECT_THAT(error_of("alpha.exr"), HasSubstr("no R, G and B channels"));
}

TEST_F(EnvironmentImages, AFileCutAnywhereIsRefused) {
  put_exr("whole.exr", {1, 1, 1}, {2, 2, 2});
  const std::map<std::string, std::string> wholes{
      {"cut.exr", contents("whole.exr")}, {"flat.hdr", flat_hdr}, {"runs.hdr", run_length_hdr}};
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
  EXPECT_THAT(error_of("page.hdr"), HasSubstr("not a Radiance picture"));
  put("radiance.exr", flat_hdr);
  EXPECT_THAT(error_of("radiance.exr"), HasSubstr("cannot read radiance.exr"));
}

}  // namespace
}  // namespace isomarch
