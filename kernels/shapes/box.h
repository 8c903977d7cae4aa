// Row 0: half the extents of the core, and how much rounder the upright edges are than the rest.

#ifdef DESCRIBE_SHAPES
Type box_type() {
  return {"box",
          "A box. Rounding keeps the size.",
          {{"size", per_axis(positive()), 1, "Full extents."},
           {"round", number(0), 0, "The radius of every edge."},
           {"corner", number(0), {}, "The radius of the four upright edges; at least `round`, its default."}}};
}

void box_pack(const Table& node, Packer& pack) {
  const Vec3 half = node["size"].vec3() / 2.0;
  const double round = std::min(node["round"].number(), smallest(half));
  const Value* given = node.find("corner");
  const double corner = std::clamp(given != nullptr ? given->number() : 0, round, std::min(half.x, half.z));
  pack.lengths(half.x - corner, half.y - round, half.z - corner, corner - round);
  pack.rounding = round;
  pack.core = Box::centred(half - round);
}
#else
enum { box_field = FIELD_CONVEX };

FUNCTION float4 box_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float3 core = xyz(row);
  const float extra_rounding = row.w;
  return probe_upright(probe_grown_2d(probe_rectangle(p.x, p.z, core.x, core.z), extra_rounding), p.y, core.y);
}
#endif
