// A 2D shape, like `rectangle` and `polygon`: it ignores z. A circle is a point with rounding.

#ifdef DESCRIBE_SHAPES
Type circle_type() {
  return {.name = "circle",
          .help = "A disc.",
          .keys = {{"radius", positive(), 1, "Of the disc."}},
          .family = Family::Profile};
}

void circle_pack(const Table& node, Packer& pack) {
  pack.rounding = node["radius"].number();
  pack.core = Box::centred(Vec3(0));
}
#else
enum { circle_field = FIELD_CONVEX };

FUNCTION float4 circle_probe(GLOBAL const float4* rows, float3 p) {
  (void)rows;
  return probe_point(vec3(p.x, p.y, 0.0f));
}
#endif
