#pragma once

#include "app/render/renderer.hpp"

#include <gtest/gtest.h>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/io.hpp>

namespace isomarch {

inline bool is_close(const Vec3& a, const Vec3& b) { return length(a - b) < 0.015; }

/// The default device, or the one that $ISOMARCH_TEST_DEVICE names.
const Device& test_device();
/// Shared by all tests, so that they share its compiled kernels.
Renderer& renderer(bool prune = true);

/// Widens the features to one of three fixed sets, so that few kernels are ever compiled. Functions stay as they are.
void share_kernels(Features& features);
/// Evaluates a script, with such a set of features.
std::shared_ptr<Scene> lua_scene(const std::string& script, const std::map<std::string, std::string>& defines = {});

enum class Vocabulary { Plain, NoNoise, Everything };
/// A tree alone; or on a floor, at the origin or with the same picture at an extreme size and place in a vast scene.
enum class Setting { Alone, Ordinary, Extreme };
std::shared_ptr<Scene> random_tree(int seed, Vocabulary vocabulary, Setting setting = Setting::Alone);
/// `count` parts within `extent` of the origin, and one far away that makes the grid coarse.
ScenePtr crowd(int count, double extent, double radius, double far);
/// How many random trees a test tries: `usual`, or $ISOMARCH_TEST_SEEDS for a longer search.
int seed_count(int usual);

/// One ray through each pixel's centre.
Shot quick_shot(const Scene& scene, Mode mode, const glm::ivec2& size = {160, 120});
Picture draw(const ScenePtr& scene, Mode mode, const glm::ivec2& size = {160, 120}, Renderer& with = renderer());
/// Linear colours, without the denoiser.
FloatImage draw_linear(const ScenePtr& scene, Mode mode, int samples, const glm::ivec2& size, int bounces = 8);

/// The share of the pixels that differ by more than `levels` in some channel.
double differing(const Picture& a, const Picture& b, int levels);
/// Two marchers may put a ray that grazes an edge on either side of it. So a pixel may differ from the reference's if
/// that jumps within `edge_width` pixels of the ray, and otherwise only towards what that shows within the same pixel.
testing::AssertionResult differs_only_at_edges(const Picture& picture, const ScenePtr& reference, Mode mode,
                                               Renderer& with = renderer(), double edge_width = 0.1);
glm::dvec4 mean(const FloatImage& image);

}  // namespace isomarch
