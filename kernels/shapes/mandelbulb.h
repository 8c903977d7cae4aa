// White and Nylander's power of a point, with the distance estimate of Hubbard and Douady's potential.
// Row 0: the scale, the iterations, the power, the radius that holds it.

#ifdef DESCRIBE_SHAPES
Type mandelbulb_type() {
  return {
      "mandelbulb",
      "The Mandelbulb, about 1.1 in radius.",
      {{"iterations", integer(1, 64), 8, "More gives finer detail."}, {"power", number(2, 32), 8, "Its symmetry."}}};
}

void mandelbulb_pack(const Table& node, Packer& pack) {
  const double power = node["power"].number();
  const double radius = 1.05 * std::exp2(1 / (power - 1));  // Beyond 2^(1/(n-1)) every orbit escapes.
  pack.numbers(pack.scale, node["iterations"].number(), power, radius);
  pack.core = Box::centred(Vec3(radius));
}
#else
enum { mandelbulb_field = FIELD_FRACTAL };

FUNCTION float2 complex_product(float2 a, float2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

/// Multiplies the polar and the azimuthal angle, each given as a unit complex number, and returns radius^(power - 1).
/// A whole power needs only squarings.
FUNCTION float mandelbulb_turn(float power, float radius, float2* polar, float2* azimuth) {
  if (power != floor(power)) {
    *polar = cos_sin(power * atan2(sin_of(*polar), cos_of(*polar)));
    *azimuth = cos_sin(power * atan2(sin_of(*azimuth), cos_of(*azimuth)));
    return exp((power - 1.0f) * log(radius));
  }
  float2 polar_step = *polar;
  float2 azimuth_step = *azimuth;
  float grown = 1.0f;
  for (int bits = (int)power - 1; bits != 0; bits >>= 1) {
    if ((bits & 1) != 0) {
      *polar = complex_product(*polar, polar_step);
      *azimuth = complex_product(*azimuth, azimuth_step);
      grown *= radius;
    }
    polar_step = complex_product(polar_step, polar_step);
    azimuth_step = complex_product(azimuth_step, azimuth_step);
    radius *= radius;
  }
  return grown;
}

FUNCTION float4 mandelbulb_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float power = row.z;
  const float bound = row.w;
  const float3 c = p / scale;
  float3 z = c;
  float radius = norm(z) + 1e-10f;
  float trap = radius;
  float stretch = 1.0f;
  for (int i = 0; i < iterations && radius < 3.0f && stretch < 1e15f; ++i) {
    const float3 around = probe_point_2d(z.z + 1e-12f, z.x);
    float2 polar = vec2(z.y, probe_value_2d(around)) / radius;
    float2 azimuth = probe_gradient_2d(around);
    const float grown = mandelbulb_turn(power, radius, &polar, &azimuth);
    stretch = power * grown * stretch + 1.0f;
    z = c + grown * radius * vec3(sin_of(polar) * sin_of(azimuth), cos_of(polar), sin_of(polar) * cos_of(azimuth));
    radius = norm(z) + 1e-10f;
    trap = min(trap, radius);
  }
  return probe_fractal(0.4f * max(radius, 0.4f) * log(radius) / stretch, trap / bound, norm(c) - bound, bound, scale);
}
#endif
