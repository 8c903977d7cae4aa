// Row 0: half the extents of the core.

#ifdef DESCRIBE_SHAPES
Type rectangle_type() {
  return {.name = "rectangle",
          .help = "A rectangle.",
          .keys = {{"size", per_axis(positive(), 2), 1, "Full extents."},
                   {"round", number(0), 0, "The radius of the corners."}},
          .family = Family::Profile};
}

void rectangle_pack(const Table& node, Packer& pack) {
  Vec3 half(node["size"].vec2() / 2.0, 0);
  pack.rounding = std::min({node["round"].number(), half.x, half.y});
  half -= Vec3(pack.rounding, pack.rounding, 0);
  pack.core = Box::centred(half);
  // Where a side lies on the axis, the rectangle goes on across it.
  for (const Vec3& outwards : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
    const Vec3 side = outwards * half;
    const Vec3 along = half - abs(side);
    if (pack.rounding > 0 || !pack.on_axis(side - along, side + along)) continue;
    pack.origin = side;
    pack.core = {-half - side, half - side};
    half += abs(side);
    break;
  }
  pack.lengths(half.x, half.y);
}
#else
enum { rectangle_field = FIELD_CONVEX };

FUNCTION float4 rectangle_probe(GLOBAL const float4* rows, float3 p) {
  const float3 core = xyz(rows[0]);
  const float3 probe = probe_rectangle(p.x, p.y, core.x, core.y);
  const float2 gradient = probe_gradient_2d(probe);
  return make_probe(vec3(gradient.x, gradient.y, 0.0f), probe_value_2d(probe));
}
#endif
