#include "scene/encode/geometry.hpp"

#include "scene/document/deep_stack.hpp"
#include "scene/encode/encoder.hpp"

namespace isomarch {

double Tape::crowding() const {
  const Vec3 sides = max(grid.size(), 1 / limits::magnitude);
  return volume / (sides.x * sides.y * sides.z);
}

double Tape::words_in_cubes(double side) const {
  return static_cast<double>(words.size()) + (edges + (faces + volume / side) / side) / side;
}

bool are_alike(const SurveyedFunction& a, const SurveyedFunction& b) {
  // By their bytes, since an integer among the parameters may look like no number.
  return a.half_size == b.half_size && have_same_code(*a.routine, *b.routine) &&
         std::ranges::equal(std::as_bytes(std::span(a.parameters)), std::as_bytes(std::span(b.parameters)));
}

const Origin* Geometry::origin_of(unsigned row) const {
  const auto found = std::ranges::lower_bound(origins, row, {}, &Origin::row);
  return found != origins.end() && found->row == row ? &*found : nullptr;
}

// Where the anchor belongs, and which shapes need doubles, shows only after a walk. Most scenes need no second one.
Geometry encode_geometry(const Table& document, std::optional<Viewpoint> viewpoint, Inputs inputs) {
  if (!inputs.resolver) inputs.resolver = std::make_shared<Resolver>("");
  const auto own_view = [&](const Box& bounds) { return Viewpoint{read_camera(document, bounds, 1)}; };
  if (!viewpoint && !frames_itself(document)) viewpoint = own_view({});

  Precision precision{viewpoint ? natural_anchor(viewpoint->camera) : Vec3(0), viewpoint ? viewpoint->band : 0};
  const bool for_pictures = precision.band == 0;
  if (viewpoint && for_pictures) precision.camera = viewpoint->camera;
  std::optional<Encoder> encoder;
  const auto walk = [&] { with_deep_stack([&] { encoder.emplace(document, precision, inputs); }); };
  walk();
  const Viewpoint view = viewpoint ? *viewpoint : own_view(encoder->geometry.bounds);
  if (for_pictures) precision.camera = view.camera;
  precision.anchor = view.anchor ? *view.anchor : choose_anchor(encoder->tape.finish(), encoder->geometry, view.camera);
  const bool lacks_detail = for_pictures && !suit(encoder->geometry.viewpoint.details, view.camera);
  if (precision.anchor != encoder->geometry.anchor || lacks_detail) walk();
  if (view.doubles)
    precision.in_doubles = shapes_needing_doubles(encoder->tape.finish(), encoder->geometry, view.camera);
  if (!precision.in_doubles.empty()) walk();

  std::string warning = find_imprecision(encoder->tape.finish(), encoder->geometry, view.camera);
  Geometry geometry = std::move(*encoder).finish();
  geometry.viewpoint = {view.camera, view.doubles, view.band, view.anchor, std::move(geometry.viewpoint.details)};
  geometry.warning = std::move(warning);
  return geometry;
}

}  // namespace isomarch
