// Row 0: from the axis to a side of the core, half a side's width, half the height, the angle of a side.

#ifdef DESCRIBE_SHAPES
Type prism_type() {
  return {"prism",
          "A regular prism along Y, with a corner towards +X, or towards +Y if its axis is X.",
          {{"sides", integer(3, 10'000), 6, "Of its ends."},
           {"radius", positive(), 1, "To a corner."},
           {"height", positive(), 1, "Its full length."},
           {"round", number(0), 0, "The radius of every edge."},
           axis_key()}};
}

void prism_pack(const Table& node, Packer& pack) {
  pack.turn = turn_to_axis(node);
  const double half_angle = pi / node["sides"].number();
  const double apothem = node["radius"].number() * std::cos(half_angle);
  pack.rounding = std::min({node["round"].number(), apothem, node["height"].number() / 2});
  const double core_radius = (apothem - pack.rounding) / std::cos(half_angle);
  pack.core = Box::centred({core_radius, node["height"].number() / 2 - pack.rounding, core_radius});
  pack.numbers((apothem - pack.rounding) * pack.scale, core_radius * std::sin(half_angle) * pack.scale,
               pack.core.high.y * pack.scale, 2 * half_angle);
}
#else
enum { prism_field = FIELD_CONVEX };

FUNCTION float4 prism_probe(GLOBAL const float4* rows, float3 p) {
  const float4 core = rows[0];
  const float facing = (floor(atan2(p.z, p.x + SLIVER) / core.w) + 0.5f) * core.w;
  const float c = cos_sin(facing).x;
  const float s = cos_sin(facing).y;
  const float out = p.x * c + p.z * s - core.x;
  const float along = p.z * c - p.x * s;
  const float past_corner = along - clamp(along, -core.y, core.y);
  const float3 side = out > 0.0f && past_corner != 0.0f ? probe_point_2d(out, past_corner) : vec3(1.0f, 0.0f, out);
  return probe_upright(vec3(side.x * c - side.y * s, side.x * s + side.y * c, side.z), p.y, core.z);
}
#endif
