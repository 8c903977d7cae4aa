// White and Nylander's power of a point, with the distance estimate of Hubbard and Douady's potential.
// Row 0: the scale, the iterations, the power, the radius that holds it.

#ifdef DESCRIBE_SHAPES
Type mandelbulb_type() {
  return {"mandelbulb",
          "The Mandelbulb, about 1.1 in radius.",
          {{"iterations", integer(1, 256), {}, "More gives finer detail; by default 8, and more in a close view."},
           {"power", number(2, 32), 8, "Its symmetry."}}};
}

void mandelbulb_pack(const Table& node, Packer& pack) {
  const double power = node["power"].number();
  const double radius = 1.05 * std::exp2(1 / (power - 1));  // Beyond 2^(1/(n-1)) every orbit escapes.
  pack.core = Box::centred(Vec3(radius));
  // An iteration stretches by the power on average, but by its root in the smoother parts.
  pack.numbers(pack.scale, pack.iterations(node, 8, 2 * iterations_to_triple(power)), power, radius);
}
#else
enum { mandelbulb_field = FIELD_FRACTAL };

FUNCTION float2 complex_product(float2 a, float2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

FUNCTION float2 complex_square(float2 a) { return vec2(a.x * a.x - a.y * a.y, (a.x + a.x) * a.y); }

/// Raises two complex numbers to the power: `polar`, whose length is the root of `squared`, and the unit `azimuth`.
/// Returns that length^(power - 1). A whole power needs only products.
FUNCTION float mandelbulb_raise(float power, float squared, float2* polar, float2* azimuth) {
  if (power == 8.0f) {
    *polar = complex_square(complex_square(complex_square(*polar)));
    *azimuth = complex_square(complex_square(complex_square(*azimuth)));
    return square(squared) * squared * plain_sqrt(squared);
  }
  float radius = plain_sqrt(squared);
  if (power != floor(power)) {
    const float grown = plain_exp2((power - 1.0f) * plain_log2(radius));
    *polar = grown * radius * cos_sin(power * atan2(sin_of(*polar), cos_of(*polar)));
    *azimuth = cos_sin(power * atan2(sin_of(*azimuth), cos_of(*azimuth)));
    return grown;
  }
  float2 polar_step = *polar;
  float2 azimuth_step = *azimuth;
  float grown = 1.0f;
  for (int bits = (int)power - 1;; bits >>= 1) {
    if ((bits & 1) != 0) {
      *polar = complex_product(*polar, polar_step);
      *azimuth = complex_product(*azimuth, azimuth_step);
      grown *= radius;
    }
    if (bits <= 1) return grown;
    polar_step = complex_square(polar_step);
    azimuth_step = complex_square(azimuth_step);
    radius *= radius;
  }
}

/// Returns the squared radius at the orbit's end, the stretch there, and the least squared radius on the way.
FUNCTION float3 mandelbulb_orbit(float3 c, float power, int iterations) {
  float3 z = c;
  float from_axis = z.x * z.x + (z.z * z.z + SLIVER);  // Squared.
  float squared = z.y * z.y + from_axis;
  float trap = squared;
  float stretch = 1.0f;
  for (int left = iterations; left > 0 && squared < 9.0f && stretch < FAR; --left) {
    const float inverse = plain_inverse_sqrt(from_axis);
    float2 polar = vec2(z.y, from_axis * inverse);
    float2 azimuth = vec2(z.z, z.x) * inverse;
    stretch = power * mandelbulb_raise(power, squared, &polar, &azimuth) * stretch + 1.0f;
    z = vec3(sin_of(polar) * sin_of(azimuth) + c.x, cos_of(polar) + c.y, sin_of(polar) * cos_of(azimuth) + c.z);
    from_axis = z.x * z.x + (z.z * z.z + SLIVER);
    squared = z.y * z.y + from_axis;
    trap = min(trap, squared);
  }
  return vec3(squared, stretch, trap);
}

FUNCTION float4 mandelbulb_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float power = row.z;
  const float bound = row.w;
  const float3 c = p * plain_divide(1.0f, scale);
  // The usual power gets a copy of the loop with no tests in it.
  const float3 orbit = power == 8.0f ? mandelbulb_orbit(c, 8.0f, iterations) : mandelbulb_orbit(c, power, iterations);
  const float estimate = plain_divide(escape_potential(plain_sqrt(orbit.x), 1.0f), orbit.y);
  return probe_fractal(estimate, plain_divide(plain_sqrt(orbit.z), bound), plain_sqrt(dot(c, c)) - bound, bound, scale);
}
#endif
