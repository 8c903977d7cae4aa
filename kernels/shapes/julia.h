// The slice w = 0 of z² + c over the quaternions, with the distance estimate of Hart, Sandin and Kauffman (1989).
// Row 0: the scale, the iterations, the radius that holds it. Row 1: c.

#ifdef DESCRIBE_SHAPES
Type julia_type() {
  return {"julia",
          "A quaternion Julia set, about 1.5 in radius.",
          {{"iterations", integer(1, 256), 11, "More gives finer detail."},
           {"c", list(number(-4, 4), 4, 4), List{-0.2, 0.6, 0.2, 0.2}, "The constant, real part first."}}};
}

void julia_pack(const Table& node, Packer& pack) {
  const Value& given = node["c"];
  const glm::dvec4 c(given[0].number(), given[1].number(), given[2].number(), given[3].number());
  const double radius = 1.05 * (0.5 + std::sqrt(0.25 + length(c)));  // Beyond this every orbit escapes.
  pack.numbers(pack.scale, node["iterations"].number(), radius);
  pack.numbers(c.x, c.y, c.z, c.w);
  pack.core = Box::centred(Vec3(radius));
}
#else
enum { julia_field = FIELD_FRACTAL };

FUNCTION float4 julia_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float bound = row.z;
  const float4 c = rows[1];
  const float3 start = p / scale;
  float4 z = with_w(start, 0.0f);  // A quaternion, with its real part first.
  float radius = norm(start) + 1e-10f;
  float trap = radius;
  float stretch = 1.0f;
  for (int i = 0; i < iterations && radius < 16.0f && stretch < 1e15f; ++i) {
    stretch = max(2.0f * radius * stretch, 1e-10f);
    z = c + vec4(2.0f * z.x * z.x - radius * radius, 2.0f * z.x * z.y, 2.0f * z.x * z.z, 2.0f * z.x * z.w);
    radius = sqrt(dot(z, z)) + 1e-10f;
    trap = min(trap, radius);
  }
  // Near a point whose orbit passes through 0 the stretch vanishes, and the estimate with it would be huge.
  const float estimate = 0.4f * max(radius, 0.4f) * log(radius / bound) / max(stretch, 1.0f);
  return probe_fractal(estimate, trap, norm(start) - bound, bound, scale);
}
#endif
