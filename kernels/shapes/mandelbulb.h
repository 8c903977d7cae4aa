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

FUNCTION float4 mandelbulb_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float3 c = p / row.x;
  float3 z = c;
  float radius = norm(z) + 1e-10f;
  float trap = radius;
  float stretch = 1.0f;
  for (int i = 0; i < (int)row.y && radius < 3.0f && stretch < 1e15f; ++i) {
    const float polar = row.z * acos(clamp(z.y / radius, -1.0f, 1.0f));
    const float azimuth = row.z * atan2(z.x, z.z + SLIVER);
    const float grown = exp((row.z - 1.0f) * log(radius));
    stretch = row.z * grown * stretch + 1.0f;
    z = c + grown * radius * vec3(sin(polar) * sin(azimuth), cos(polar), sin(polar) * cos(azimuth));
    radius = norm(z) + 1e-10f;
    trap = min(trap, radius);
  }
  return probe_fractal(0.4f * radius * log(radius) / stretch, trap / row.w, norm(c) - row.w, row.w, row.x);
}
#endif
