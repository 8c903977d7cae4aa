#include "tests/cli/program.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fmt/core.h>

namespace isomarch {
namespace {

using Pictures = CommandTest;

std::map<std::string, Image<float>> load_exr(const char* path) {
  Imf::InputFile file(path);
  const Imath::Box2i window = file.header().dataWindow();
  std::map<std::string, Image<float>> channels;
  Imf::FrameBuffer buffer;
  for (auto channel = file.header().channels().begin(); channel != file.header().channels().end(); ++channel) {
    Image<float>& image = channels[channel.name()] = Image<float>({window.size().x + 1, window.size().y + 1});
    buffer.insert(channel.name(), Imf::Slice::Make(Imf::FLOAT, image.pixels.data(), window));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  return channels;
}

TEST_F(Pictures, ARegionEqualsTheSamePixelsOfTheWhole) {
  for (const std::string mode : {"draft", "path"}) {
    const std::string line = "isomarch render still.lua --size 260x180 --samples 24 --mode " + mode;
    ASSERT_THAT(run(line + " -o whole.png"), Succeeds());
    ASSERT_THAT(run(line + " -o part.png --region 141,97,23,19"), Succeeds());
    EXPECT_EQ(largest_difference(load_png("part.png"), crop(load_png("whole.png"), {{141, 97}, {23, 19}})), 0) << mode;
  }
}

TEST_F(Pictures, DenoisedTilesMeetWithoutASeam) {
  // This takes two tiles, which meet in the middle; the region takes one.
  const std::string line = "isomarch render still.lua --size 2200x960 --samples 1 --mode path";
  ASSERT_THAT(run(line + " -o whole.png"), Succeeds());
  ASSERT_THAT(run(line + " -o part.png --region 1070,300,60,500"), Succeeds());
  EXPECT_EQ(largest_difference(load_png("part.png"), crop(load_png("whole.png"), {{1070, 300}, {60, 500}})), 0);
}

TEST_F(Pictures, APosterTakesLessThanThreeTimesItsPixelsInMemory) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer holds on to freed memory";
#endif
  const std::string line = "isomarch render film.lua --samples 1 -o a.png --size ";
  run(line + "1x1");  // Compiles.
  const size_t driver_bytes = run(line + "1x1").peak_bytes;
  const Outcome poster = run(line + "6000x6000");
  ASSERT_THAT(poster, Succeeds());
  EXPECT_LT(poster.peak_bytes, driver_bytes + size_t{3} * 3 * 6000 * 6000);
}

TEST_F(Pictures, RegionsAssembleToTheSameFile) {
  for (const auto& [type, options] :
       std::map<std::string, std::string>{{"png", "--transparent"}, {"exr", "--mode path --samples 4 --layers all"}}) {
    const std::string line = fmt::format("isomarch render still.lua {} -o", options);
    for (const char* part :
         {"whole.{}", "a.{} --region 0/3", "b.{} --region 0,21,50,43", "c.{} --region 48,21,48,43"}) {
      ASSERT_THAT(run(line + " " + fmt::format(fmt::runtime(part), type)), Succeeds());
    }
    EXPECT_THAT(run(fmt::format("isomarch assemble a.{0} b.{0} -o joined.{0}", type)),
                Fails(1, "none holds pixel 50,21"));
    EXPECT_FALSE(fs::exists("joined." + type));
    ASSERT_THAT(run(fmt::format("isomarch assemble c.{0} a.{0} b.{0} -o joined.{0}", type)), Succeeds());
    EXPECT_TRUE(contents("joined." + type) == contents("whole." + type)) << type;
  }
}

TEST_F(Pictures, PartsThatDoNotBelongTogetherAreRefused) {
  ASSERT_THAT(run("isomarch render still.lua --region 0/2 -o a.png"), Succeeds());
  ASSERT_THAT(run("isomarch render still.lua --region 1/2 -o other.png --size 96x66"), Succeeds());
  put("cut.png", contents("a.png").substr(0, 100));
  put("cut.exr", "v/1");
  put("b.partial.png", contents("a.png"));
  EXPECT_THAT(run("isomarch assemble a.png other.png -o all.png"), Fails(1, "different sizes"));
  EXPECT_THAT(run("isomarch assemble a.png cut.png -o all.png"), Fails(1, "cannot read cut.png"));
  EXPECT_THAT(run("isomarch assemble cut.exr -o all.exr"), Fails(1, "cannot read cut.exr"));
  EXPECT_THAT(run("isomarch assemble a.png gone.png -o all.png"), Fails(1, "No such file"));
  EXPECT_THAT(run("isomarch assemble a.png b.partial.png -o all.png"), Fails(1, "interrupted"));
  EXPECT_THAT(run("isomarch assemble a.png -o all.exr"), Fails(2, "both PNG or both EXR"));
  EXPECT_THAT(run("isomarch assemble a.png other.png -o a.png"), Fails(2, "one of the parts"));
}

TEST_F(Pictures, RegionsOfOtherWorkAreRefusedByName) {
  put("main.lua", "return require 'film'");
  put("other.lua", "return require 'film' -- edited");
  const std::string script = contents("film.lua");
  for (const std::string type : {"png", "exr"}) {
    const auto assemble_with = [&](const std::string& options) {
      EXPECT_THAT(run(fmt::format("isomarch render {} --region 1/2 -o b.{}", options, type)), Succeeds());
      return run(fmt::format("isomarch assemble a.{0} b.{0} -o all.{0}", type));
    };
    put("film.lua", script);
    ASSERT_THAT(run("isomarch render main.lua --region 0/2 -o a." + type), Succeeds());
    EXPECT_THAT(assemble_with("main.lua -D background=#ff0000"), Fails(1, "-D background"));
    EXPECT_THAT(assemble_with("main.lua --time 0.5"), Fails(1, R"(--time is "0.5", not "0")"));
    EXPECT_THAT(assemble_with("main.lua --mode normal"), Fails(1, R"(--mode is "normal", not "draft")"));
    EXPECT_THAT(assemble_with("other.lua"), Fails(1, "the scene file differs"));
    put("film.lua", script + " -- edited");
    EXPECT_THAT(assemble_with("main.lua"), Fails(1, R"(the file "film.lua" differs)"));
    EXPECT_FALSE(fs::exists("all." + type));
  }
}

TEST_F(Pictures, RegionsOfTheFirstReleaseStillAssemble) {
  // They have their place straight after the header, and no other chunk before the pixels.
  for (const std::string band : {"0", "1"}) {
    ASSERT_THAT(run(fmt::format("isomarch render still.lua --region {0}/2 -o {0}.png", band)), Succeeds());
    std::string png = contents(band + ".png");
    const size_t start = png.find("tEXtIsomarch fingerprint");
    put(band + ".png", png.erase(start - 4, png.find("IDAT") - start));
  }
  ASSERT_THAT(run("isomarch assemble 0.png 1.png -o all.png"), Succeeds());
  EXPECT_TRUE(contents("all.png") == run("isomarch render still.lua -o -").out);
}

TEST_F(Pictures, ExrIsLinearAndPremultipliedWherePngIsStraight) {
  put("glow.lua", R"(return { render = { size = { 32, 32 }, mode = "draft", samples = 16, tonemap = "none" },
    environment = { color = 0, background = "transparent" },
    objects = { sphere { material = { emission = { 5, 0.5, 0 } } } } })");
  ASSERT_THAT(run("isomarch render glow.lua -o a.EXR"), Succeeds());
  ASSERT_THAT(run("isomarch render glow.lua -o a.png"), Succeeds());
  auto exr = load_exr("a.EXR");
  const Picture png = load_png("a.png");
  EXPECT_THAT(exr, ElementsAre(testing::Key("A"), testing::Key("B"), testing::Key("G"), testing::Key("R")));
  int edge_pixels = 0;
  for (size_t i = 0; i < png.pixels.size(); ++i) {
    const float alpha = exr["A"].pixels[i];
    EXPECT_NEAR(exr["R"].pixels[i], 5 * alpha, 0.01);
    EXPECT_NEAR(exr["G"].pixels[i], 0.5 * alpha, 0.001);
    EXPECT_NEAR(png.pixels[i].a, 255 * alpha, 1);
    EXPECT_EQ(png.pixels[i].g, alpha > 0 ? 188 : 0);
    edge_pixels += alpha > 0 && alpha < 1 ? 1 : 0;
  }
  EXPECT_GT(edge_pixels, 20);
}

TEST_F(Pictures, LayersHoldWhatTheRayHit) {
  put("pair.lua", R"(return { render = { size = { 33, 33 }, samples = 1 },
    camera = { position = { 5, 2, 7 }, target = { 5, 2, 0 } },
    objects = { sphere { position = { -50, 0, 0 } },
                sphere { position = { 5, 2, 0 }, material = { color = { 0.75, 0.5, 0.25 }, specular = 0 } } } })");
  ASSERT_THAT(run("isomarch render pair.lua -o a.exr --layers id,albedo,normal,depth,position"), Succeeds());
  auto exr = load_exr("a.exr");
  const std::map<std::string, double> expected{
      {"albedo.R", 0.75}, {"albedo.G", 0.5}, {"albedo.B", 0.25}, {"normal.X", 0}, {"normal.Y", 0}, {"normal.Z", 1},
      {"position.X", 5},  {"position.Y", 2}, {"position.Z", 1},  {"Z", 6},        {"id", 2}};
  ASSERT_EQ(exr.size(), expected.size() + 4);
  for (const auto& [name, value] : expected) {
    EXPECT_NEAR(exr.at(name).at(16, 16), value, 0.02) << name;
    EXPECT_EQ(exr.at(name).at(0, 0), 0) << name;
  }
}

TEST_F(Pictures, ATimeLimitFinishesWithEveryPixelSampled) {
  const Outcome outcome = run("isomarch render still.lua --size 400x300 --samples 1000000 --time-limit 1e-9 -o a.png");
  EXPECT_THAT(outcome.err, HasSubstr(" 1 sample,"));
  EXPECT_TRUE(std::ranges::all_of(load_png("a.png").pixels, [](const auto& pixel) { return pixel.a == 255; }));
  EXPECT_THAT(outputs(), ElementsAre("a.png"));
}

}  // namespace
}  // namespace isomarch
