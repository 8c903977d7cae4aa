// A circle with rounding. Row 0: its radius.

#ifdef DESCRIBE_SHAPES
Type torus_type() {
  return {"torus",
          "A ring about Y.",
          {{"radius", positive(), 1, "To the centre of the tube."},
           {"tube", positive(), 0.25, "The tube's radius."},
           axis_key()}};
}

void torus_pack(const Table& node, Packer& pack) {
  const double radius = node["radius"].number();
  pack.turn = turn_to_axis(node);
  pack.lengths(radius);
  pack.rounding = node["tube"].number();
  pack.core = Box::centred({radius, 0, radius});
}
#else
enum { torus_field = FIELD_LIPSCHITZ };

FUNCTION float4 torus_probe(GLOBAL const float4* rows, float3 p) {
  const float radius = rows[0].x;
  const float3 radial = probe_point_2d(p.x, p.z);
  return probe_turned(radial, probe_point_2d(probe_value_2d(radial) - radius, p.y));
}
#endif
