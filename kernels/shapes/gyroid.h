// Row 0: the wave number, and half the thickness of the wall in the field's own values.

#ifdef DESCRIBE_SHAPES
Type gyroid_type() {
  return {"gyroid",
          "Schoen's gyroid as a wall without end. Intersect it with a shape to make a lattice.",
          {{"period", positive(), 1, "After this it repeats."},
           {"thickness", positive(), 0.1, "Of the wall, on average."}}};
}

void gyroid_pack(const Table& node, Packer& pack) {
  constexpr double mean_steepness = 1.53 / std::numbers::sqrt3;  // On the surface, where the steepest is 1.
  pack.numbers(2 * pi / (node["period"].number() * pack.scale),
               node["thickness"].number() / 2 * mean_steepness * pack.scale);
  pack.core = Box::everything();
}
#else
enum { gyroid_field = FIELD_LIPSCHITZ };

FUNCTION float4 gyroid_probe(GLOBAL const float4* rows, float3 p) {
  const float wave_number = rows[0].x;
  const float half_wall = rows[0].y;
  const float2 x = cos_sin(p.x * wave_number);
  const float2 y = cos_sin(p.y * wave_number);
  const float2 z = cos_sin(p.z * wave_number);
  const float3 c = vec3(cos_of(x), cos_of(y), cos_of(z));
  const float3 s = vec3(sin_of(x), sin_of(y), sin_of(z));
  const float wave = s.x * c.y + s.y * c.z + s.z * c.x;
  const float3 gradient = vec3(c.x * c.y - s.z * s.x, c.y * c.z - s.x * s.y, c.z * c.x - s.y * s.z);
  const float factor = copysign(0.57735f, wave);  // The wave is at most √3 steep.
  return make_probe(gradient * factor, wave * factor / wave_number - half_wall);
}
#endif
