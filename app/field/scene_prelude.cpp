#include "app/field/scene_prelude.hpp"

#include "app/field/routine_code.hpp"
#include "app/field/shapes_in_doubles.hpp"

#include <fmt/core.h>

namespace isomarch {

std::string scene_prelude(const Features& features) {
  std::string text = include("probe.h") + include("bulk.h");
  std::string list;
  std::vector<const Shape*> in_doubles;
  const auto uses = [&](unsigned kind) { return ((features.kinds | features.apart_kinds) >> kind & 1) != 0; };
  for (const Shape& shape : shapes()) {
    if (uses(shape.kind) || uses(shape.kind_in_doubles())) text += include(fmt::format("shapes/{}.h", shape.name));
    if (uses(shape.kind)) list += fmt::format(" X({}, {})", shape.name, shape.kind);
    if (uses(shape.kind_in_doubles())) in_doubles.push_back(&shape);
  }
  text += shapes_in_doubles(in_doubles);
  for (const Shape* shape : in_doubles)
    list += fmt::format(" X({}_in_doubles, {})", shape->name, shape->kind_in_doubles());
  return text +
         fmt::format(
             "#define FOR_EACH_SHAPE(X){}\n#define SCENE_KINDS {}ul\n#define SCENE_WARPS {}\n"
             "#define SCENE_APART_KINDS {}ul\n#define SCENE_GROUP_DEPTH {}\n#define SCENE_CHAMFER {:d}\n"
             "#define SCENE_PATTERNS {:d}\n#define SCENE_CORNERS {:d}\n#define SCENE_SURROUNDINGS {:d}\n",
             list, features.kinds, features.warps, features.apart_kinds, features.group_depth, features.chamfer,
             features.patterns, features.corners, features.surroundings) +
         routine_code(features.routines, features.wide_functions);
}

namespace {

void keep_roles(Features& features, std::initializer_list<Role> roles) {
  for (RoutinePtr& routine : features.routines) {
    if (std::ranges::count(roles, routine->role) == 0) routine = nullptr;
  }
}

}  // namespace

Recipe cells_recipe(const Features& features) {
  Features needed = features;
  needed.patterns = needed.surroundings = false;
  needed.apart_kinds = 0;
  keep_roles(needed, {Role::Deform, Role::Number, Role::Graph});
  return {scene_prelude(needed) + include("cells/bin.cl") + include("cells/prune.cl") + include("cells/skips.cl"),
          registers_for(needed)};
}

Recipe survey_recipe(const Features& features) {
  Features needed{.routines = features.routines};
  keep_roles(needed, {Role::Solid, Role::Deform});
  return {scene_prelude(needed) + include("function/survey.cl"), 96};
}

int registers_for(const Features& features) {
  if (features.warps == 0) return Recipe().registers;
  return features.routines.empty() ? 96 : 128;
}

}  // namespace isomarch
