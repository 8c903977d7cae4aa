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
  const float4 row = rows[0];
  const float apothem = row.x;
  const float half_width = row.y;
  const float half_height = row.z;
  const float side_angle = row.w;
  const float facing = (floor(atan2(p.z, p.x + SLIVER) / side_angle) + 0.5f) * side_angle;
  const float c = cos_of(cos_sin(facing));
  const float s = sin_of(cos_sin(facing));
  const float out = p.x * c + p.z * s - apothem;
  const float along = p.z * c - p.x * s;
  const float past_corner = along - clamp(along, -half_width, half_width);
  const float3 side =
      out > 0.0f && past_corner != 0.0f ? probe_point_2d(out, past_corner) : make_probe_2d(1.0f, 0.0f, out);
  const float2 slope = probe_gradient_2d(side);
  const float3 section = make_probe_2d(slope.x * c - slope.y * s, slope.x * s + slope.y * c, probe_value_2d(side));
  return probe_upright(section, p.y, half_height);
}
#endif
