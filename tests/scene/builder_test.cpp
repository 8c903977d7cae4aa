#include "scene/document/builder.hpp"

#include "scene/document/placement.hpp"

#include <gmock/gmock.h>

#include <deque>

namespace isomarch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Building : public testing::Test {
 protected:
  TablePtr node(std::string_view name, List subjects = {}) {
    return builder.make(*find_type(Family::Node, name), {}, std::move(subjects), {});
  }
  TablePtr circle() { return builder.make(*find_type(Family::Profile, "circle"), {}, {}, {}); }

  Operand& leaf(std::string_view name) { return operands.emplace_back(Operand::of(node(name))); }
  Operand& join(std::string_view name, Operand& left, Operand& right) {
    return operands.emplace_back(builder.join(name, left, right));
  }
  std::vector<std::string_view> children_of(Operand& operand) {
    std::vector<std::string_view> names;
    for (const Value& child : (*builder.table_of(operand))["children"].items()) {
      names.push_back(child.table().type->name);
    }
    return names;
  }

  Builder builder;
  std::deque<Operand> operands;
};

double miss(const TablePtr& shape, const Vec3& from, const Vec3& to) { return distance(placement(*shape)(from), to); }

Value material_with(Member member) { return std::make_shared<Table>(std::vector{std::move(member)}, Place()); }

TEST_F(Building, PlacementsApplyInOrderAndLeaveTheOriginal) {
  const TablePtr ball = node("sphere");
  const TablePtr turned = builder.rotated(*builder.translated(*ball, {1, 0, 0}), {0, 0, 90});
  const TablePtr doubled = builder.scaled(*turned, Vec3(2));
  EXPECT_LT(miss(doubled, {1, 0, 0}, {0, 4, 0}), 1e-12);
  EXPECT_EQ(doubled->find("matrix"), nullptr);
  EXPECT_EQ(ball->find("position"), nullptr);

  const TablePtr stretched = builder.translated(*builder.scaled(*turned, {1, 3, 1}), {0, 0, 5});
  EXPECT_LT(miss(stretched, {1, 0, 0}, {0, 6, 5}), 1e-12);
  EXPECT_EQ(stretched->type, ball->type);
  EXPECT_EQ(stretched->find("rotation"), nullptr) << "the matrix replaces it";
  EXPECT_THROW(builder.scaled(*ball, Vec3(0)), SceneError);
}

TEST_F(Building, AProfileStaysInItsPlane) {
  EXPECT_LT(miss(builder.rotated(*builder.translated(*circle(), {2, 0, 0}), {0, 0, 90}), {1, 0, 0}, {0, 3, 0}), 1e-12);
  EXPECT_THAT([&] { builder.translated(*circle(), Vec3(1)); }, ThrowsMessage<SceneError>(HasSubstr("along Z")));
  EXPECT_THAT([&] { builder.rotated(*circle(), Vec3(1)); }, ThrowsMessage<SceneError>(HasSubstr("about Z")));
}

TEST_F(Building, AnOperatorOnProfilesIsTheTwin) {
  EXPECT_EQ(node("difference", {circle(), circle()})->type, find_type(Family::Profile, "difference"));
  EXPECT_EQ(node("difference", {node("box"), node("box")})->type, find_type(Family::Node, "difference"));
  const TablePtr solid = node("extrude", {circle(), circle()});
  EXPECT_EQ((*solid)["profile"].table().type, find_type(Family::Profile, "union"));
  EXPECT_THROW(node("union", {circle(), node("box")}), SceneError);
}

TEST_F(Building, TheFirstMaterialStaysAndANamedOneComesAfterThePlacement) {
  const TablePtr moved = builder.translated(*node("sphere"), {1, 0, 0});
  const TablePtr grey = builder.with_material(moved, material_with({"color", 0.5}), {});
  EXPECT_EQ(grey->type, moved->type);
  EXPECT_EQ((*grey)["material"].table()["color"].number(), 0.5);
  EXPECT_EQ(builder.with_material(grey, "wood", {}), grey);

  const TablePtr wooden = builder.with_material(moved, "wood", {});  // Which may hold a pattern.
  EXPECT_EQ((*wooden)["material"].text(), "wood");
  EXPECT_EQ((*wooden)["children"][0].table_ptr(), moved);
}

TEST_F(Building, JoinsFlattenOnlyWhereTheShapeStaysTheSame) {
  const auto pair = [&](std::string_view name) -> Operand& { return join(name, leaf("box"), leaf("torus")); };
  EXPECT_THAT(children_of(join("union", pair("union"), pair("union"))), ElementsAre("box", "torus", "box", "torus"));
  EXPECT_THAT(children_of(join("difference", pair("difference"), pair("difference"))),
              ElementsAre("box", "torus", "difference"));
  EXPECT_THAT(children_of(join("union", pair("difference"), leaf("sphere"))), ElementsAre("difference", "sphere"));
  Operand moved = Operand::of(builder.translated(*builder.table_of(pair("union")), {1, 0, 0}));
  EXPECT_THAT(children_of(join("union", moved, leaf("sphere"))), ElementsAre("union", "sphere"));
}

TEST_F(Building, ALongChainIsOneNodeAndMakesNoTablesOnTheWay) {
  Operand& ball = leaf("sphere");
  Operand* chain = &ball;
  for (int i = 1; i < 100'000; ++i) chain = &join("union", *chain, ball);
  EXPECT_EQ(children_of(*chain).size(), 100'000U);
  EXPECT_EQ(std::ranges::count_if(operands, [](const Operand& operand) { return operand.table != nullptr; }), 2);
}

}  // namespace
}  // namespace isomarch
