// A sphere is a point with rounding.

#ifdef DESCRIBE_SHAPES
Type sphere_type() { return {"sphere", "A ball.", {{"radius", positive(), 1, "Of the ball."}}}; }

void sphere_pack(const Table& node, Packer& pack) {
  pack.rounding = node["radius"].number();
  pack.core = Box::centred(Vec3(0));
  pack.isotropic = true;
}
#else
enum { sphere_field = FIELD_CONVEX };

FUNCTION float4 sphere_probe(GLOBAL const float4* rows, float3 p) {
  (void)rows;
  return probe_point(p);
}
#endif
