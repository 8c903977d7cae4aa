#include "app/viewer/navigation.hpp"

#include <gtest/gtest.h>

namespace isomarch {
namespace {

const Camera perspective{.position = {3, 2, 4}, .target = {0, 1, 0}};
const Camera orthographic{.position = {3, 2, 4}, .target = {0, 1, 0}, .orthographic = true, .height = 3};

/// From the picture's middle, in its heights, rightwards and down.
Vec2 on_screen(const Camera& camera, const Vec3& point) {
  const Basis basis = basis_of(camera);
  const Vec3 offset = point - camera.position;
  return Vec2(dot(offset, basis.right), -dot(offset, basis.up)) / camera.height_at(dot(offset, basis.forward));
}

template <class Vector>
void expect_near(const Vector& actual, const Vector& expected) {
  EXPECT_NEAR(distance(actual, expected), 0, 1e-9);
}

TEST(Navigation, AnOrbitTakesTheNearSideWithTheCursor) {
  expect_near(orbited(Camera(), {pi / 8, 0}).position, Vec3(-5, 0, 0));
  expect_near(orbited(Camera(), {0, pi / 24}).position, Vec3(0, 2.5, 2.5 * std::sqrt(3)));
}

TEST(Navigation, AnOrbitStopsAtThePoleAndCanLeaveIt) {
  const Camera high = orbited(perspective, {0, 9});
  expect_near(basis_of(high).right, basis_of(perspective).right);
  EXPECT_NEAR(high.distance(), perspective.distance(), 1e-9);
  const Camera top = seen_from(Camera(), {0, 1, 0});
  expect_near(basis_of(top).right, Vec3(1, 0, 0));
  expect_near(orbited(top, {0, -pi / 8}).position, Camera().position);
}

TEST(Navigation, PanningAndZoomingHoldThePointUnderTheCursor) {
  for (const Camera& camera : {perspective, orthographic}) {
    expect_near(on_screen(panned(camera, {0.2, -0.1}), camera.target), Vec2(0.2, -0.1));
    const Vec3 point(0.7, 0.4, 1.1);
    const Camera nearer = zoomed(camera, 0.5, on_screen(camera, point));
    expect_near(on_screen(nearer, point), on_screen(camera, point));
    EXPECT_NEAR(nearer.height_at(nearer.distance()), camera.height_at(camera.distance()) / 2, 1e-9);
  }
}

TEST(Navigation, EndlessZoomingLeavesAUsableCamera) {
  for (const double factor : {0.5, 2.0}) {
    Camera camera = perspective;
    for (int i = 0; i < 2000; ++i) camera = zoomed(camera, factor, {0.1, 0.1});
    EXPECT_NEAR(dot(basis_of(camera).forward, basis_of(perspective).forward), 1, 1e-6);
  }
}

TEST(Navigation, FlyingCarriesThePivotAlong) {
  const Camera camera = flown(Camera(), {0.2, 0.4, 1});
  expect_near(camera.position, Vec3(1, 2, 0));
  expect_near(camera.target, Vec3(1, 2, -5));
  EXPECT_LT(flown(orthographic, {0, 0, 1}).height, orthographic.height);
}

TEST(Navigation, APivotComesToTheMiddle) {
  for (const Camera& camera : {perspective, orthographic}) {
    expect_near(on_screen(pivoted(camera, {1, 0, 1}), {1, 0, 1}), Vec2(0));
  }
}

TEST(Navigation, FocusIsMeasuredAlongTheAxis) { EXPECT_DOUBLE_EQ(focused(Camera(), {3, 1, 1}).focus, 4); }

TEST(Navigation, FramingShowsEveryCorner) {
  const Box box{{10, 20, 30}, {14, 21, 32}};
  for (const Camera& camera : {perspective, orthographic}) {
    const Camera framing = framed(camera, box, 0.5);
    for (int i = 0; i < 8; ++i) {
      const Vec2 corner = abs(on_screen(framing, mix(box.low, box.high, Vec3(i & 1, i >> 1 & 1, i >> 2))));
      EXPECT_TRUE(corner.x < 0.25 && corner.y < 0.5);
    }
    EXPECT_GT(framed(camera, Box(), 1).distance(), 0);
  }
}

TEST(Navigation, AnotherProjectionKeepsSizesAtThePivot) {
  for (const Camera& camera : {perspective, orthographic}) {
    const Vec3 point = camera.target + basis_of(camera).up;
    EXPECT_NE(reprojected(camera).orthographic, camera.orthographic);
    expect_near(on_screen(reprojected(camera), point), on_screen(camera, point));
  }
}

}  // namespace
}  // namespace isomarch
