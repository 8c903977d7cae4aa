// Row 0: the radius and half the height of the core.

#ifdef DESCRIBE_SHAPES
Type cylinder_type() {
  return {"cylinder",
          "A cylinder along Y.",
          {{"radius", positive(), 1, "Of its ends."},
           {"height", positive(), 1, "Its full length."},
           {"round", number(0), 0, "The radius of its rims."},
           axis_key(),
           {"from", vector(), {}, "The centre of one end; with `to`, in place of `height` and `axis`."},
           {"to", vector(), {}, "The centre of the other."}},
          check_ends};
}

void cylinder_pack(const Table& node, Packer& pack) {
  const Vec3 half(node["radius"].number(), pack.lay_out(node) / 2, node["radius"].number());
  pack.rounding = std::min(node["round"].number(), smallest(half));
  pack.core = Box::centred(half - pack.rounding);
  pack.lengths(pack.core.high.x, pack.core.high.y);
}
#else
enum { cylinder_field = FIELD_CONVEX };

FUNCTION float4 cylinder_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float radius = row.x;
  const float half_height = row.y;
  return probe_upright(probe_grown_2d(probe_point_2d(p.x, p.z), radius), p.y, half_height);
}
#endif
