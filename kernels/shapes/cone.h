// Row 0: the bottom radius, the top radius, half the height, the length of the side.
// Row 1: the direction of the side, upwards, in (radius, y).

#ifdef DESCRIBE_SHAPES
Type cone_type() {
  return {"cone",
          "A cone along Y, which may be cut short.",
          {{"radius", number(0), 1, "At the bottom."},
           {"top_radius", number(0), 0, "At the top."},
           {"height", positive(), 1, "From bottom to top."},
           axis_key(),
           {"from", vector(), {}, "The centre of the bottom; with `to`, in place of `height` and `axis`."},
           {"to", vector(), {}, "The centre of the top."}},
          [](const Table& node) {
            const bool solid = node["radius"].number() > 0 || node["top_radius"].number() > 0;
            return solid ? check_ends(node) : Complaint{"radius", "radius and top_radius must not both be 0"};
          }};
}

void cone_pack(const Table& node, Packer& pack) {
  const double bottom = node["radius"].number();
  const double top = node["top_radius"].number();
  const Vec2 side(top - bottom, pack.lay_out(node));
  pack.lengths(bottom, top, side.y / 2, length(side));
  pack.numbers(side.x / length(side), side.y / length(side));
  pack.core = Box::centred({std::max(bottom, top), side.y / 2, std::max(bottom, top)});
}
#else
enum { cone_field = FIELD_CONVEX };

FUNCTION float4 cone_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float bottom_radius = row.x;
  const float top_radius = row.y;
  const float half_height = row.z;
  const float side_length = row.w;
  const float2 side = vec2(rows[1].x, rows[1].y);
  const float3 radial = probe_point_2d(p.x, p.z);
  const float radius = probe_value_2d(radial);
  const float2 from_rim = vec2(radius - bottom_radius, p.y + half_height);
  const float along = from_rim.x * side.x + from_rim.y * side.y;
  const float3 to_side = make_probe_2d(side.y, -side.x, from_rim.x * side.y - from_rim.y * side.x);
  const float3 to_cap = make_probe_2d(0.0f, copysign(1.0f, p.y), fabs(p.y) - half_height);

  float3 section = probe_value_2d(to_side) > probe_value_2d(to_cap) ? to_side : to_cap;
  const bool over_cap = probe_value_2d(to_cap) > 0.0f && radius <= (p.y > 0.0f ? top_radius : bottom_radius);
  if (probe_value_2d(section) > 0.0f && !over_cap) {
    if (along < 0.0f) section = probe_point_2d(from_rim.x, from_rim.y);
    if (along > side_length) section = probe_point_2d(radius - top_radius, p.y - half_height);
  }
  return probe_turned(radial, section);
}
#endif
