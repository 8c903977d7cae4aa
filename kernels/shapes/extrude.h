// Row 0: half the depth of the core, and the rounding. The profile follows.

#ifdef DESCRIBE_SHAPES
Type extrude_type() {
  return {"extrude",
          "A 2D profile, drawn in XY, made thick along Z.",
          {required("profile", object(Family::Profile), "The outline."),
           {"depth", positive(), 1, "It spans ±depth/2."},
           {"round", number(0), 0, "The radius of the front and back rims."}}};
}

void extrude_pack(const Table& node, Packer& pack) {
  const double half_depth = node["depth"].number() / 2;
  pack.rounding = std::min(node["round"].number(), half_depth);
  pack.lengths(half_depth - pack.rounding, pack.rounding);
  const Box outline = pack_profile(node["profile"].table(), ProfileUse::Extrude, pack);
  pack.core = outline.grown({0, 0, half_depth - pack.rounding});
}
#else
enum { extrude_field = FIELD_LIPSCHITZ };

FUNCTION float4 extrude_probe(GLOBAL const float4* rows, float3 p) {
  float3 section = probe_profile(rows + 1, vec2(p.x, p.y));
  section.z += rows[0].y;
  const float4 upright = probe_upright(section, p.z, rows[0].x);
  return vec4(upright.x, upright.z, upright.y, upright.w);
}
#endif
