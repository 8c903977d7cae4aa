// Queries for points: against known answers, and from the cells against the whole tape.

#include "app/field/points.hpp"
#include "tests/render/field_test.hpp"
#include "tests/render/reference_field.hpp"

#include <random>

namespace isomarch {
namespace {

PointQuery query_of(const Scene& scene, double band, CellOptions options = {}) {
  Geometry geometry = encode_for_points(*scene.source.document, test_device().info, band);
  share_kernels(geometry.features);
  return {test_device(), renderer().programs(), std::move(geometry), options};
}

PointSample sample_at(PointQuery& query, const Vec3& point) { return query.sample({&point, 1})[0]; }

/// Points at random within `extent` of the origin, on the walls and corners of cells of every size, and far outside.
std::vector<Vec3> scattered_points(const Geometry& geometry, double extent) {
  std::mt19937 random(7);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  const glm::dvec4 first_cell = shape_grid(geometry.tape).first_cell;
  const Vec3 corner = geometry.anchor + Vec3(first_cell);
  std::vector<Vec3> points;
  for (int i = 0; i < 3000; ++i) {
    Vec3 point{between(-extent, extent), between(-extent, extent), between(-extent, extent)};
    if (i % 10 == 0) point *= std::pow(10, between(0, 4));
    if (i % 3 == 0 && !geometry.tape.grid.empty()) {
      const double side = device::cube_side(first_cell) / std::pow(4, random() % 3);
      const glm::bvec3 on_wall(random() % 2, random() % 2, random() % 2);
      point = mix(point, corner + round((point - corner) / side) * side, on_wall);
    }
    points.push_back(point);
  }
  return points;
}

/// Adds what Newton's method makes of the points: some near the surface and on it, and some at the band's edges.
void add_projections(std::vector<Vec3>& points, PointQuery& wide, double band) {
  std::vector<Vec3> moved = points;
  for (int step = 0; step < 3; ++step) {
    const std::vector<PointSample> samples = wide.sample(moved);
    for (size_t i = 0; i < moved.size(); ++i) {
      const Vec3 gradient = samples[i].gradient;
      const double level = band * static_cast<double>(i % 5) / 2 - band;
      moved[i] -= gradient * ((samples[i].value - level) / std::max(dot(gradient, gradient), 0.1));
    }
    points.insert(points.end(), moved.begin(), moved.end());
  }
}

bool looks_alike(const PointSample& a, const PointSample& b) {
  const auto row = [](const PointSample& sample) { return sample.origin != nullptr ? sample.origin->row : 0; };
  return length(a.gradient - b.gradient) <= 1e-3 * (1 + length(b.gradient)) && length(a.color - b.color) <= 1e-3 &&
         row(a) == row(b);
}

/// Whether the whole tape's answer jumps within a few rounding errors of the point.
bool is_on_crease(PointQuery& whole, const Vec3& point, const PointSample& there) {
  std::vector<Vec3> around;
  for (int i = 0; i < 6; ++i) around.emplace_back(point)[i / 2] += (i % 2 == 0 ? 2e-5 : -2e-5) * (1 + length(point));
  return !std::ranges::all_of(whole.sample(around), [&](const PointSample& near) { return looks_alike(near, there); });
}

/// Returns how many of the points lay within the band.
int expect_like_unpruned(const Scene& scene, double band, double extent = 1.8, CellOptions options = {}) {
  constexpr double rounding = 2e-6;
  PointQuery pruned = query_of(scene, band, options);
  PointQuery whole = query_of(scene, band, {.prune = false});
  PointQuery wide = query_of(scene, 0.5, {.prune = false});
  std::vector<Vec3> points = scattered_points(pruned.geometry(), extent);
  add_projections(points, wide, band);
  const std::vector<PointSample> samples = pruned.sample(points);
  const std::vector<PointSample> expected = whole.sample(points);
  if (whole.geometry().tape.words.empty()) return 0;
  const std::vector<double> marched = device_values(whole.geometry(), points);
  const auto failures = [] {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
  };
  const int failures_before = failures();
  int within = 0;
  for (size_t i = 0; i < points.size() && failures() == failures_before; ++i) {
    const PointSample& got = samples[i];
    const PointSample& wanted = expected[i];
    EXPECT_NEAR(got.value, wanted.value, rounding) << points[i];
    EXPECT_TRUE(got.inside() == wanted.inside() || std::abs(wanted.value) < rounding) << points[i];
    // That is other arithmetic, whose rounding errors grow with the distance from the anchor and the slope.
    EXPECT_NEAR(got.value, std::clamp(marched[i], -band, band),
                rounding * (4 + distance(points[i], whole.geometry().anchor)) * (1 + length(wanted.gradient)))
        << points[i];
    within += wanted.origin != nullptr ? 1 : 0;
    EXPECT_TRUE(looks_alike(got, wanted) || is_on_crease(whole, points[i], wanted))
        << points[i] << " of value " << got.value << " has the gradient " << got.gradient << " for " << wanted.gradient
        << " and the colour " << got.color << " for " << wanted.color;
  }
  return within;
}

TEST(Points, AreLikeTheUnprunedFieldOnRandomTrees) {
  for (const Vocabulary vocabulary : {Vocabulary::Plain, Vocabulary::NoNoise, Vocabulary::Everything}) {
    int within = 0;
    for (int seed = 0; seed < seed_count(24); ++seed) {
      SCOPED_TRACE(testing::Message() << "vocabulary " << static_cast<int>(vocabulary) << ", seed " << seed);
      within += expect_like_unpruned(*random_tree(seed, vocabulary), std::array{0.002, 0.03, 0.2}.at(seed % 3));
    }
    EXPECT_GT(within, 1000 * seed_count(24));
  }
}

TEST(Points, FollowTheReferenceFormulasWithinTheBand) {
  constexpr double band = 0.1;
  for (int seed = 0; seed < seed_count(24); ++seed) {
    const auto scene = random_tree(seed, Vocabulary::NoNoise);
    PointQuery query = query_of(*scene, band);
    std::vector<Vec3> points = scattered_points(query.geometry(), 1.2);
    points.resize(400);
    std::erase_if(points, [](const Vec3& point) { return length(point) > 3; });
    const std::vector<PointSample> samples = query.sample(points);
    for (size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(samples[i].value, std::clamp(reference_value(*scene->source.document, points[i]), -band, band), 1e-3)
          << "seed " << seed << " at " << points[i];
    }
  }
}

TEST(Points, AreRightInBranchesSurroundingsAndAFullPool) {
  EXPECT_GT(expect_like_unpruned(*crowd(600, 1, 0.1, 900), 0.02, 1.2), 1000);
  const ScenePtr cluster = crowd(1100, 0.3, 0.02, 2);
  EXPECT_EQ(query_of(*cluster, 0.005).geometry().tape.surroundings.size(), 1);
  EXPECT_GT(expect_like_unpruned(*cluster, 0.005, 1.2), 1000);
  for (const size_t bytes : {0, 8'000, 400'000}) {
    SCOPED_TRACE(bytes);
    EXPECT_GT(expect_like_unpruned(*crowd(150, 1, 0.15, 60), 0.02, 1.2, {.most_tape_bytes = bytes}), 1000);
  }
}

TEST(Points, HaveKnownAnswersFarFromTheOriginAndTheCamera) {
  const auto scene =
      lua_scene(R"(return { camera = { position = { 0, 0, 5 } }, objects = { union { position = { 1e7, 0, 0 },
    sphere { name = "ball", radius = 2, material = { color = { 1, 0, 0 } } },
    box { name = "brick", position = { 5, 0, 0 }, material = { color = { 0, 0, 1 } } } } } })");
  PointQuery query = query_of(*scene, 0.25);
  const Vec3 place(1e7, 0, 0);
  const PointSample ball = sample_at(query, place + 2.1 * Vec3(0.6, 0.8, 0));
  EXPECT_NEAR(ball.value, 0.1, 1e-5);
  EXPECT_LT(length(ball.gradient - glm::vec3(0.6, 0.8, 0)), 1e-5);
  EXPECT_EQ(ball.color, glm::vec3(1, 0, 0));
  EXPECT_EQ((*ball.origin->named)["name"].text(), "ball");
  const PointSample brick = sample_at(query, place + Vec3(5, 0, -0.45));
  EXPECT_NEAR(brick.value, -0.05, 1e-5);
  EXPECT_EQ(brick.gradient, glm::vec3(0, 0, -1));
  EXPECT_EQ(brick.color, glm::vec3(0, 0, 1));
  EXPECT_EQ((*brick.origin->named)["name"].text(), "brick");

  EXPECT_EQ(sample_at(query, place).value, -0.25);
  EXPECT_EQ(sample_at(query, place).origin, nullptr);
  EXPECT_EQ(sample_at(query, place + Vec3(3, 0, 0)).value, 0.25);
  EXPECT_EQ(sample_at(query, Vec3(-1e300)).value, 0.25);
}

TEST(Points, OnACutFaceHaveThePartsColourAwayFromOtherCutters) {
  const auto scene = lua_scene(R"(return difference { box { size = 4, material = { color = { 1, 0, 0 } } },
    sphere { radius = 0.5, material = { color = { 0, 1, 0 } } }, box { size = { 9, 9, 4 }, position = { 0, 0, 2 } } })");
  for (const bool prune : {true, false}) {
    PointQuery query = query_of(*scene, 0.01, {.prune = prune});
    EXPECT_EQ(sample_at(query, {0, 0, -0.5}).color, glm::vec3(0, 1, 0));
    for (const double x : {0.52, 0.55, 0.6, 1.0}) EXPECT_EQ(sample_at(query, {x, 0, 0}).color, glm::vec3(1, 0, 0)) << x;
  }
}

TEST(Points, ReachTheCornersOfATurnedFractal) {
  const auto scene = lua_scene("return menger { size = 2, rotation = { 0, 45, 0 } }");
  PointQuery query = query_of(*scene, 0.5);
  EXPECT_NEAR(sample_at(query, {1.45 * std::numbers::sqrt2, 0, 0}).value, 0.45, 1e-5);
}

TEST(Points, NeedNoGrid) {
  const auto floor = lua_scene("return plane { normal = { 0, 3, 4 } }");
  PointQuery query = query_of(*floor, 1);
  EXPECT_TRUE(query.geometry().tape.grid.empty());
  EXPECT_NEAR(sample_at(query, {1000, 0.5, 0}).value, 0.3, 1e-5);
  EXPECT_EQ(sample_at(query, {0, 1e200, -1e201}).value, -1);
  const auto nothing = lua_scene("return { objects = {} }");
  PointQuery empty = query_of(*nothing, 1);
  EXPECT_EQ(sample_at(empty, Vec3(0)).value, 1);
}

TEST(Points, MayBeMoreThanABufferHolds) {
  Device small = test_device();
  small.info.largest_buffer = 1 << 20;
  const auto scene = lua_scene("return sphere {}");
  PointQuery query(small, renderer().programs(), query_of(*scene, 0.5).geometry());
  std::vector<Vec3> points(300'001);
  for (size_t i = 0; i < points.size(); ++i) points[i] = {0, 1e-5 * static_cast<double>(i), 0};
  const std::vector<PointSample> samples = query.sample(points);
  ASSERT_EQ(samples.size(), points.size());
  for (size_t i = 0; i < points.size(); ++i)
    ASSERT_NEAR(samples[i].value, std::clamp(points[i].y - 1, -0.5, 0.5), 1e-6);
  EXPECT_TRUE(query.sample({}).empty());
}

TEST(Points, RefuseWhatHasNoAnswer) {
  const auto scene = lua_scene("return sphere {}");
  EXPECT_THROW(query_of(*scene, 0), std::invalid_argument);
  EXPECT_THROW(PointQuery(test_device(), renderer().programs(), scene->geometry), std::invalid_argument);
  PointQuery query = query_of(*scene, 0.1);
  EXPECT_THROW(sample_at(query, {0, std::nan(""), 0}), std::invalid_argument);
}

}  // namespace
}  // namespace isomarch
