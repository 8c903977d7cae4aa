// What a device with little memory does with large environments, scenes and batches.

#include "app/render/environment_map.hpp"
#include "tests/render/support.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace isomarch {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Device device_with(size_t largest_buffer) {
  Device device = test_device();
  device.info.largest_buffer = largest_buffer;
  return device;
}

EnvironmentImage plain_image(int width, const glm::vec3& color) {
  return {width, width / 2, std::vector(static_cast<size_t>(width) * (width / 2), color)};
}

/// Looks along -Z, away from the only shape.
std::shared_ptr<Scene> scene_under(EnvironmentImage image) {
  auto scene = lua_scene(R"(return { camera = { position = { 0, 0, 5 }, fov = 40 },
    objects = { sphere { position = { 0, 0, 9 } } } })");
  scene->lighting = {{}, {Vec3(1), Vec3(1), nullptr, Mat3(1), false, {}}, false};
  scene->lighting.environment.image = std::make_shared<EnvironmentImage>(std::move(image));
  return scene;
}

/// The integral of red over the sphere.
double light_of(const EnvironmentImage& image) {
  double sum = 0;
  for (int y = 0; y < image.height; ++y) {
    const double area = std::cos(pi * y / image.height) - std::cos(pi * (y + 1) / image.height);
    for (int x = 0; x < image.width; ++x) sum += image.pixels[y * image.width + x].r * area * 2 * pi / image.width;
  }
  return sum;
}

TEST(EnvironmentMaps, KeepThirteenBitsOfAnyBrightness) {
  for (const float red : {0.0F, 1e-12F, 0.3F, 0.99999F, 1.0F, 65504.0F, 3e6F, 1e12F}) {
    const glm::vec3 color = red * glm::vec3(1, 0.37, 0.01);
    const glm::dvec4 seen = mean(draw_linear(scene_under(plain_image(8, color)), Mode::Draft, 1, {4, 4}));
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(seen[i], color[i], red * 0x1.1p-13) << red;
  }
}

TEST(EnvironmentMaps, KeepTheLightOfASunAndAnEvenSkyWhenReduced) {
  for (const glm::ivec2 size : {glm::ivec2(50, 25), {34, 17}, {1, 1}}) {
    for (const glm::vec3& pixel : reduced(plain_image(100, glm::vec3(0.25)), size).pixels) {
      ASSERT_NEAR(pixel.r, 0.25, 1e-5);
    }
    for (const int sun : {0, 1732, 4999}) {
      EnvironmentImage image = plain_image(100, glm::vec3(0));
      image.pixels[sun] = glm::vec3(1e9);
      EXPECT_NEAR(light_of(reduced(image, size)) / light_of(image), 1, 1e-5);
    }
  }
}

TEST(SmallDevices, DrawAnEnvironmentThatIsTooLargeInItsPlace) {
  EnvironmentImage image = plain_image(2000, glm::vec3(0));
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i].r = 0.5F + 0.4F * std::sin(static_cast<float>(i % 2000) / 20);
    image.pixels[i].g = 0.5F + 0.4F * std::sin(static_cast<float>(i) / 2000 / 20);
  }
  const ScenePtr scene = scene_under(image);
  Renderer small(device_with(2'500'000));
  ASSERT_EQ(fitting_size(image, small.device().info), glm::ivec2(667, 334));
  EXPECT_EQ(differing(draw(scene, Mode::Draft), draw(scene, Mode::Draft, {160, 120}, small), 1), 0);
}

TEST(SmallDevices, WarnOnlyOfLostDetailThatThePictureCouldShow) {
  const ScenePtr scene = scene_under(plain_image(1024, glm::vec3(1)));
  const auto warning = [&](int rows, size_t largest_buffer) {
    return environment_warning(*scene, quick_shot(*scene, Mode::Path, {rows, rows}), device_with(largest_buffer).info);
  };
  EXPECT_EQ(warning(1000, 4'000'000), "") << "it fits";
  EXPECT_EQ(warning(50, 1'000'000), "") << "40 degrees hold 57 of 512 columns";
  EXPECT_THAT(warning(70, 1'000'000), HasSubstr("from 1024×512 to 512×256"));
}

TEST(SmallDevices, RefuseABufferThatIsTooLargeWithBothSizes) {
  const Device device = device_with(3'000'000);
  DeviceBuffer buffer;
  buffer.reserve(device, 3'000'000);
  EXPECT_THAT([&] { buffer.reserve(device, 3'000'001); },
              testing::ThrowsMessage<std::runtime_error>(
                  AllOf(HasSubstr("the scene needs a buffer of 4 MB"), HasSubstr("at most 3 MB"))));
}

}  // namespace
}  // namespace isomarch
