// Row 0: the number of corners. Then for each: x, y, and whether the edge that ends there lies on the axis.

#ifdef DESCRIBE_SHAPES
Type polygon_type() {
  return {.name = "polygon",
          .help = "An outline that closes itself and fills even-odd.",
          .keys = {required("points", list(vector(2), 3, 100'000), "The corners.")},
          .family = Family::Profile};
}

void polygon_pack(const Table& node, Packer& pack) {
  const List& points = node["points"].items();
  pack.numbers(static_cast<double>(points.size()));
  pack.origin = {points[0].vec2(), 0};
  Vec3 previous(points.back().vec2(), 0);
  for (const Value& given : points) {
    const Vec3 point(given.vec2(), 0);
    const Vec3 offset = point - pack.origin;
    pack.numbers(offset.x * pack.scale, offset.y * pack.scale, pack.on_axis(previous, point) ? 1 : 0);
    pack.core = hull(pack.core, {offset, offset});
    previous = point;
  }
}
#else
enum { polygon_field = FIELD_LIPSCHITZ };

FUNCTION float4 polygon_probe(GLOBAL const float4* rows, float3 p) {
  const int count = (int)rows[0].x;
  float nearest = FAR;
  float2 away = vec2(1.0f, 0.0f);
  bool inside = false;
  float2 start = vec2(rows[count].x, rows[count].y);
  for (int i = 1; i <= count; ++i) {
    const float4 end = rows[i];
    const float2 edge = vec2(end.x, end.y) - start;
    const float2 offset = vec2(p.x, p.y) - start;
    const float along = dot(offset, edge) * (1.0f / (dot(edge, edge) + SLIVER));
    const float2 gap = offset - edge * clamp(along, 0.0f, 1.0f);
    const float turn = edge.x * offset.y - edge.y * offset.x;
    if (dot(gap, gap) < nearest && end.z == 0.0f) {
      nearest = dot(gap, gap);
      // Close to an edge the gap is mostly rounding error, so the direction is taken from the edge itself.
      away = along > 0.0f && along < 1.0f ? vec2(-edge.y, edge.x) * (turn > 0.0f ? 1.0f : -1.0f) : gap;
    }
    if ((start.y > p.y) != (end.y > p.y) && (turn > 0.0f) == (edge.y > 0.0f)) inside = !inside;
    start = vec2(end.x, end.y);
  }
  return with_w(unit(vec3(away.x, away.y, 0.0f)), sqrt(nearest)) * (inside ? -1.0f : 1.0f);
}
#endif
