// Row 0: on how many sides of the axis the profile lies. The profile follows.

#ifdef DESCRIBE_SHAPES
Type revolve_type() {
  return {"revolve",
          "A 2D profile, drawn in XY, turned about Y.",
          {required("profile", object(Family::Profile), "The outline; x is the distance from the axis.")}};
}

void revolve_pack(const Table& node, Packer& pack) {
  const size_t header = pack.rows.size();
  pack.numbers(1);
  const Box outline = pack_profile(node["profile"].table(), ProfileUse::Revolve, pack);
  if (outline.empty()) return;
  if (outline.low.x < 0) pack.rows[header].x = 2;
  const double radius = std::max(outline.high.x, -outline.low.x);
  pack.core = {{-radius, outline.low.y, -radius}, {radius, outline.high.y, radius}};
}
#else
enum { revolve_field = FIELD_LIPSCHITZ };

FUNCTION float4 revolve_probe(GLOBAL const float4* rows, float3 p) {
  const float3 radial = probe_point_2d(p.x, p.z);
  float3 nearest = vec3(0.0f, 0.0f, FAR);
  for (int side = 0; side < (int)rows[0].x; ++side) {
    const float towards = side == 0 ? 1.0f : -1.0f;
    const float3 section = probe_profile(rows + 1, vec2(towards * radial.z, p.y));
    if (section.z < nearest.z) nearest = vec3(towards * section.x, section.y, section.z);
  }
  return probe_turned(radial, nearest);
}
#endif
