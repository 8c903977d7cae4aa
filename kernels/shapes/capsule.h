// The hull of two balls, placed at the first. Row 0: the direction to the second, and the distance.
// Row 1: how fast the radius grows along it, and the tangent of the angle that this gives the side.

#ifdef DESCRIBE_SHAPES
Type capsule_type() {
  return {"capsule",
          "A rod with round ends.",
          {required("from", vector(), "The centre of one end."),
           required("to", vector(), "The centre of the other."),
           {"radius", number(0), 0.25, "At `from`."},
           {"to_radius", number(0), {}, "At `to`; by default `radius`."}}};
}

void capsule_pack(const Table& node, Packer& pack) {
  const Value* to_radius = node.find("to_radius");
  const double radius = node["radius"].number();
  const double growth = to_radius != nullptr ? to_radius->number() - radius : 0;
  const Vec3 span = node["to"].vec3() - node["from"].vec3();
  const bool one_ball = length(span) <= std::abs(growth) * 1.000001;  // The larger end swallows the other.
  const bool second_ball = one_ball && growth > 0;
  pack.origin = node[second_ball ? "to" : "from"].vec3();
  pack.rounding = second_ball ? radius + growth : radius;
  pack.core = Box::centred(Vec3(0));
  if (one_ball) {
    pack.numbers(0, 1, 0, 0);
    pack.numbers(0, 0);
    return;
  }
  const Vec3 axis = normalize(span);
  const double slope = growth / length(span);
  pack.numbers(axis.x, axis.y, axis.z, length(span) * pack.scale);
  pack.numbers(slope, slope / std::sqrt(1 - slope * slope));
  pack.core = hull(pack.core, Box{span, span}.grown(std::max(growth, 0.0)));
}
#else
enum { capsule_field = FIELD_CONVEX };

FUNCTION float4 capsule_probe(GLOBAL const float4* rows, float3 p) {
  const float3 axis = xyz(rows[0]);
  const float span = rows[0].w;
  const float4 taper = rows[1];
  const float growth = taper.x;
  const float tangent = taper.y;
  float along = dot(p, axis);
  along = clamp(along + tangent * norm(p - axis * along), 0.0f, span);
  const float4 to_axis = probe_point(p - axis * along);
  return make_probe(probe_gradient(to_axis), probe_value(to_axis) - growth * along);
}
#endif
