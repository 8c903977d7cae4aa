#include "scene/encode/tape_writer.hpp"

#include <gtest/gtest.h>

#include <random>

namespace isomarch {
namespace {

TEST(TapeWriter, ClipsThatWaitEqualClipsAtOnce) {
  Geometry geometry;
  RecordWriter records(geometry.records);
  TapeWriter tape(geometry, records);
  std::vector<Box> expected;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto any_box = [&] { return Box::centred(Vec3(1 + random() % 99, 1 + random() % 99, 1 + random() % 99)); };
  const auto grow = [](const Box& box) { return box.grown(7); };

  const std::function<void(int)> write_tree = [&](int depth) {
    const size_t start = tape.size();
    for (int child = 0; child < 4; ++child) {
      if (depth > 0 && random() % 3 > 0) {
        write_tree(depth - 1);
      } else {
        tape.append(0, {}, {}, nullptr, {}).box = expected.emplace_back(any_box());
      }
      const auto action = random() % 16;
      if (action < 6) {
        const Box clip = any_box();
        tape.clip(start, clip);
        for (size_t i = start; i < expected.size(); ++i) expected[i] = overlap(expected[i], clip);
      } else if (action < 8) {
        tape.map_boxes(start, grow);
        for (size_t i = start; i < expected.size(); ++i) expected[i] = grow(expected[i]);
      } else if (action == 8 && depth < 3) {
        tape.drop_from(start);
        expected.resize(start);
      }
    }
  };
  for (int tree = 0; tree < 50; ++tree) write_tree(4);

  const std::vector<Instruction>& instructions = tape.finish();
  ASSERT_EQ(instructions.size(), expected.size());
  ASSERT_GT(expected.size(), 1000);
  for (size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(instructions[i].box.high, expected[i].high) << i;
}

}  // namespace
}  // namespace isomarch
