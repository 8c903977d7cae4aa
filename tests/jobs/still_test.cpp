#include "app/jobs/still.hpp"

#include "app/formats/png.hpp"
#include "tests/system/scratch.hpp"

namespace isomarch {
namespace {

class Stills : public ScratchTest {
 protected:
  Stills() : renderer(Device(choose_device())) {
    renderer.set_scene(make_scene(parse_source("return sphere {}", "ball.lua")));
  }

  Shot shot(const glm::ivec2& size) const {
    RenderSettings settings = renderer.scene()->settings;
    settings.size = size;
    settings.mode = Mode::Draft;
    settings.samples = 1;
    return Shot::of(*renderer.scene(), settings);
  }

  Renderer renderer;
};

TEST_F(Stills, TilesEqualOneLargeFilmAndReplaceNothing) {
  put("a.png", "earlier");
  std::vector<double> reports;
  const Shot large = shot({4001, 701});
  const auto name =
      render_still(renderer, large, "a.png",
                   {.replace_nothing = true, .on_progress = [&](double done) { reports.push_back(done); }});
  ASSERT_EQ(name, "a-2.png");
  EXPECT_EQ(contents("a.png"), "earlier");
  EXPECT_TRUE(read_png(*name).picture().pixels == renderer.render(large).pixels);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back(), 1);
}

TEST_F(Stills, CancellingWritesNothing) {
  std::atomic<bool> cancel = false;
  EXPECT_FALSE(render_still(renderer, shot({4001, 701}), "a.png",
                            {.on_progress = [&](double) { cancel = true; }, .cancel = &cancel}));
  EXPECT_THAT(files(), testing::IsEmpty());
}

}  // namespace
}  // namespace isomarch
