// Its bulk has a row for each corner: x, y, and whether the edge that ends there lies on the axis.

#ifdef DESCRIBE_SHAPES
Type polygon_type() {
  return {.name = "polygon",
          .help = "An outline that closes itself and fills even-odd.",
          .keys = {required("points", list(vector(2), 3, 100'000), "The corners.")},
          .family = Family::Profile};
}

void polygon_pack(const Table& node, Packer& pack) {
  const List& points = node["points"].items();
  pack.origin = {points[0].vec2(), 0};
  pack.share(points, [&](Bulk& bulk) {
    Vec3 previous(points.back().vec2(), 0);
    for (const Value& given : points) {
      const Vec3 point(given.vec2(), 0);
      const Vec3 offset = point - pack.origin;
      bulk.rows.emplace_back(offset.x, offset.y, pack.on_axis(previous, point) ? 1 : 0, 0);
      bulk.core = hull(bulk.core, {offset, offset});
      previous = point;
    }
  });
}

#else
enum { polygon_field = FIELD_LIPSCHITZ };

FUNCTION float4 polygon_probe(GLOBAL const float4* rows, float3 p) {
  GLOBAL const float4* corners = bulk_of(rows);
  GLOBAL const float4* last = corners + (bulk_count(rows) - 1);
  const float2 point = vec2(p.x, p.y) * (1.0f / bulk_scale(rows));
  float nearest = FAR;
  float2 away = vec2(1.0f, 0.0f);
  bool inside = false;
  float2 start = vec2(last->x, last->y);
  for (GLOBAL const float4* next = corners; next <= last; ++next) {
    const float4 corner = *next;
    const float2 end = vec2(corner.x, corner.y);
    const bool on_axis = corner.z != 0.0f;
    const float2 edge = end - start;
    const float2 offset = point - start;
    const float along = dot(offset, edge) * (1.0f / (dot(edge, edge) + SLIVER));
    const float2 gap = offset - edge * clamp(along, 0.0f, 1.0f);
    const float turn = edge.x * offset.y - edge.y * offset.x;
    if (dot(gap, gap) < nearest && !on_axis) {
      nearest = dot(gap, gap);
      // Close to an edge the gap is mostly rounding error, so the direction is taken from the edge itself.
      away = along > 0.0f && along < 1.0f ? vec2(-edge.y, edge.x) * (turn > 0.0f ? 1.0f : -1.0f) : gap;
    }
    if ((start.y > point.y) != (end.y > point.y) && (turn > 0.0f) == (edge.y > 0.0f)) inside = !inside;
    start = end;
  }
  return make_probe(unit(vec3(away.x, away.y, 0.0f)), sqrt(nearest) * bulk_scale(rows)) * (inside ? -1.0f : 1.0f);
}

#endif
