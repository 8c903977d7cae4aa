#include "tests/scene/image_support.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

namespace isomarch {
namespace {

using glm::vec3;

struct Part {
  std::map<std::string, float> channels;
  std::string name = "only";
  Imf::Header header{1, 1};
};

class ExrImages : public ImageTest {
 protected:
  /// Each channel has one value throughout. Returns the name of the new file.
  std::string write(std::vector<Part> parts) {
    std::vector<Imf::Header> headers;
    for (Part& part : parts) {
      part.header.setName(part.name);
      part.header.setType(Imf::SCANLINEIMAGE);
      for (const auto& [name, value] : part.channels) part.header.channels().insert(name, Imf::Channel(Imf::FLOAT));
      headers.push_back(part.header);
    }
    std::string path = std::to_string(++files_) + ".exr";
    Imf::MultiPartOutputFile file(path.c_str(), headers.data(), static_cast<int>(headers.size()));
    for (int i = 0; Part & part : parts) {
      Imf::FrameBuffer buffer;
      std::map<std::string, std::vector<float>> rows;
      for (const auto& [name, value] : part.channels) {
        rows[name].resize(part.header.dataWindow().max.x + 1, value);
        buffer.insert(name, {Imf::FLOAT, reinterpret_cast<char*>(rows[name].data()), sizeof(float), 0});
      }
      Imf::OutputPart output(file, i++);
      output.setFrameBuffer(buffer);
      output.writePixels(part.header.dataWindow().size().y + 1);
    }
    return path;
  }

  static Part rgb(const vec3& color, const std::string& layer = "", const std::string& name = "only") {
    return {{{layer + "R", color.r}, {layer + "G", color.g}, {layer + "B", color.b}}, name};
  }

  static Part joined(Part a, const Part& b) {
    a.channels.insert(b.channels.begin(), b.channels.end());
    return a;
  }

  vec3 color_in(const Imf::Chromaticities& space, const vec3& color) {
    Part part = rgb(color);
    Imf::addChromaticities(part.header, space);
    return pixels_of(write({part})).at(0);
  }

 private:
  int files_ = 0;
};

TEST_F(ExrImages, ChromaticitiesAreConverted) {
  const Imf::Chromaticities xyz({1, 0}, {0, 1}, {0, 0}, {1.0F / 3, 1.0F / 3});
  EXPECT_THAT(color_in(xyz, {0.95046, 1, 1.08906}), IsNear(vec3(1), 1e-3));  // D65
  EXPECT_THAT(color_in(xyz, {0.4124, 0.2126, 0.0193}), IsNear(vec3(1, 0, 0), 1e-3));
  const Imf::Chromaticities aces({0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, {0.32168, 0.33767});
  const vec3 red_in_aces(0.43963, 0.08978, 0.01754);
  EXPECT_THAT(color_in(aces, vec3(2)), IsNear(vec3(2), 1e-4));
  EXPECT_THAT(color_in(aces, red_in_aces), IsNear(vec3(1, 0, 0), 1e-3));
  Part named = rgb(red_in_aces);
  named.header.insert("colorInteropID", Imf::StringAttribute("lin_ap0_scene"));
  EXPECT_THAT(pixels_of(write({named})), ElementsAre(IsNear(vec3(1, 0, 0), 1e-3)));
}

TEST_F(ExrImages, GreyAndChromaAreRead) {
  EXPECT_THAT(pixels_of(write({{{{"Y", 1e6}, {"A", 1}}}})), ElementsAre(vec3(1e6)));
  EXPECT_THAT(pixels_of(write({{{{"R", 2}}}})), ElementsAre(vec3(2)));
  {
    const Imf::Rgba orange(1, 0.5, 0.25);
    const Imath::Box2i window({-2, -2}, {3, 3});
    Imf::RgbaOutputFile file("chroma.exr", window, window, Imf::WRITE_YC);
    file.setFrameBuffer(&orange, 0, 0);
    file.writePixels(6);
  }
  EXPECT_THAT(pixels_of("chroma.exr"), testing::Each(IsNear(vec3(1, 0.5, 0.25), 0.03)));
}

TEST_F(ExrImages, TheFinishedPictureIsFoundAmongPasses) {
  const vec3 right(1, 2, 3);
  const vec3 wrong(9);
  const Part depth{{{"Z", 9}}, "depth"};
  const std::vector<std::vector<Part>> files{
      {joined(rgb(wrong, "ViewLayer.AO."), rgb(right, "ViewLayer.Combined."))},
      {joined(rgb(wrong, "A layer.Combined."), rgb(right, "Composite.Combined."))},
      {joined(rgb(wrong, "beauty."), rgb(right))},
      {joined(rgb(right, "sky."), {{{"mask.Y", 9}, {"N.X", 9}, {"N.Y", 9}, {"N.Z", 9}}})},
      {depth, rgb(wrong, "", "diffuse"), rgb(right, "", "Beauty")},
      {depth, rgb(right, "", "left"), rgb(wrong, "", "right")},
      {rgb(wrong, "View.AO.", "View.AO"), rgb(right, "View.Combined.", "View.Combined")},
  };
  for (const auto& parts : files) EXPECT_THAT(pixels_of(write(parts)), ElementsAre(right)) << &parts - files.data();
  EXPECT_THAT(error_of(write({joined(rgb(wrong, "diffuse."), rgb(wrong, "glossy."))})),
              HasSubstr(R"("diffuse" and "glossy", and none is the combined pass)"));
}

TEST_F(ExrImages, TheDisplayWindowIsThePicture) {
  Part part = rgb(vec3(1));
  part.header.displayWindow() = {{0, 0}, {2, 1}};
  part.header.dataWindow() = {{1, -300}, {7, 0}};
  EXPECT_THAT(pixels_of(write({part})), ElementsAre(vec3(0), vec3(1), vec3(1), vec3(0), vec3(0), vec3(0)));
  part.header.displayWindow() = {{0, 0}, {99'999, 1}};
  EXPECT_THAT(error_of(write({part})), HasSubstr("it is 100000×2; the limit is"));
}

TEST_F(ExrImages, AnAttributeLargerThanTheFileIsNotAllocated) {
  Part part = rgb(vec3(1));
  Imf::addComments(part.header, "abc");
  std::string bytes = contents(write({part}));
  bytes[bytes.find("abc") - 1] = 0x7f;  // The high byte of its length.
  put("long comment.exr", bytes);
  EXPECT_THAT(error_of("long comment.exr"), HasSubstr("Invalid size"));
}

TEST_F(ExrImages, ACubeMapBecomesItsLatitudeLongitudeTwin) {
  constexpr int side = 64;
  const auto color_towards = [](const Imath::V3f& way) { return 1.0F + normalize(vec3(way.x, way.y, way.z)); };
  {
    Imf::Header header(side, 6 * side);
    Imf::addEnvmap(header, Imf::ENVMAP_CUBE);
    std::vector<Imf::Rgba> pixels(6 * side * side);
    for (int i = 0; i < std::ssize(pixels); ++i) {
      const auto face = static_cast<Imf::CubeMapFace>(i / (side * side));
      const Imath::V2f in_face(Imath::V2i(i % side, i / side % side));
      const Imath::V2i at(Imf::CubeMap::pixelPosition(face, header.dataWindow(), in_face));
      const vec3 color = color_towards(Imf::CubeMap::direction(face, header.dataWindow(), in_face));
      pixels.at(at.y * side + at.x) = {color.r, color.g, color.b};
    }
    Imf::RgbaOutputFile file("cube.exr", header);
    file.setFrameBuffer(pixels.data(), 1, side);
    file.writePixels(6 * side);
  }
  const std::vector<vec3> pixels = pixels_of("cube.exr");
  ASSERT_EQ(pixels.size(), 8 * side * side);
  const Imath::Box2i window({0, 0}, {4 * side - 1, 2 * side - 1});
  for (int i = 0; i < std::ssize(pixels); ++i) {
    const Imath::V2f at(Imath::V2i(i % (4 * side), i / (4 * side)));
    ASSERT_THAT(pixels[i], IsNear(color_towards(Imf::LatLongMap::direction(window, at)), 0.02)) << i;
  }
}

}  // namespace
}  // namespace isomarch
