// The slice w = 0 of z² + c over the quaternions, with the distance estimate of Hart, Sandin and Kauffman (1989).
// Row 0: the scale, the iterations, the radius that holds it, and its inverse. Row 1: c.

#ifdef DESCRIBE_SHAPES
Type julia_type() {
  return {"julia",
          "A quaternion Julia set, about 1.5 in radius.",
          {{"iterations", integer(1, 1024), {}, "More gives finer detail; by default 11, and more in a close view."},
           {"c", list(number(-4, 4), 4, 4), List{-0.2, 0.6, 0.2, 0.2}, "The constant, real part first."}}};
}

void julia_pack(const Table& node, Packer& pack) {
  const Value& given = node["c"];
  const glm::dvec4 c(given[0].number(), given[1].number(), given[2].number(), given[3].number());
  const double radius = 1.05 * (0.5 + std::sqrt(0.25 + length(c)));  // Beyond this every orbit escapes.
  pack.core = Box::centred(Vec3(radius));
  // Orbits linger near weakly repelling cycles, so they stretch far less than the 2 of a square.
  pack.numbers(pack.scale, pack.iterations(node, 11, iterations_to_triple(1.25)), radius, 1 / radius);
  pack.numbers(c.x, c.y, c.z, c.w);
}
#else
enum { julia_field = FIELD_FRACTAL };

FUNCTION float4 julia_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float bound = row.z;
  const float4 c = rows[1];
  const float3 start = p * plain_divide(1.0f, scale);
  float4 z = with_w(start, 0.0f);  // A quaternion, with its real part first.
  // The radius, the trap and the stretch are kept as squares, so that the loop takes no root.
  float squared = dot(start, start);
  float trap = squared;
  float stretch = 1.0f;
  for (int left = iterations; left > 0 && squared < 256.0f && stretch < 1e35f; --left) {
    stretch *= 4.0f * squared;
    z = (z.x + z.x) * z + vec4(c.x - squared, c.y, c.z, c.w);
    squared = dot(z, z);
    trap = min(trap, squared);
  }
  // Near a point whose orbit passes through 0 the stretch vanishes, and the estimate with it would be huge.
  const float estimate = escape_potential(plain_sqrt(squared + SLIVER), row.w) * plain_inverse_sqrt(max(stretch, 1.0f));
  return probe_fractal(estimate, plain_sqrt(trap), plain_sqrt(dot(start, start)) - bound, bound, scale);
}
#endif
