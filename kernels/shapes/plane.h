// Row 0: the unit normal.

#ifdef DESCRIBE_SHAPES
Type plane_type() {
  return {
      "plane",
      "Everything behind a plane through the origin.",
      {{"normal", vector(), {}, "Points out of the solid; by default up."}},
      [](const Table& node) {
        const Value* normal = node.find("normal");
        return normal == nullptr || length(normal->vec3()) > 0 ? Complaint{} : Complaint{"normal", "must not be zero"};
      }};
}

void plane_pack(const Table& node, Packer& pack) {
  const Vec3 normal = node.find("normal") != nullptr ? normalize(node["normal"].vec3()) : pack.up;
  pack.numbers(normal.x, normal.y, normal.z);
  pack.core = Box::everything();
  for (int axis = 0; axis < 3; ++axis) {
    const bool square_on = normal[(axis + 1) % 3] == 0 && normal[(axis + 2) % 3] == 0;
    if (square_on) (normal[axis] > 0 ? pack.core.high : pack.core.low)[axis] = 0;
  }
}
#else
enum { plane_field = FIELD_CONVEX };

FUNCTION float4 plane_probe(GLOBAL const float4* rows, float3 p) {
  const float3 normal = xyz(rows[0]);
  return make_probe(normal, dot(normal, p));
}
#endif
