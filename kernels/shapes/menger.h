// A cube less three bars through every cube of each level. Row 0: half its side, and the levels.

#ifdef DESCRIBE_SHAPES
Type menger_type() {
  return {"menger",
          "The Menger sponge.",
          {{"iterations", integer(0, 32), {}, "Levels of holes; by default 4, and one more for each threefold zoom."},
           {"size", positive(), 1, "The side of the cube."}}};
}

void menger_pack(const Table& node, Packer& pack) {
  pack.core = Box::centred(Vec3(node["size"].number() / 2));
  pack.has_depth = true;
  pack.numbers(pack.core.high.x * pack.scale, pack.iterations(node, 4, 1));
}
#else
enum { menger_field = FIELD_FRACTAL };

FUNCTION float4 menger_probe(GLOBAL const float4* rows, float3 p) {
  const float half_side = rows[0].x;
  const float levels = rows[0].y;
  float side = 2.0f * half_side;
  float distance = max3(fabs(p)) - half_side;
  float deciding_level = 0.0f;
  // The point within its cube, in sides of that. Each level's rounding error so shrinks with the level.
  float3 q = p * plain_divide(1.0f, side);
  // No point lies deeper in a bar than a sixth of the side.
  for (int level = 1; level <= (int)levels && side > 6.0f * distance; ++level) {
    q = fabs(q - floor(q + 0.5f));
    // A point lies in a bar where two of its coordinates are small, so the median decides.
    const float median = max(min(q.x, q.y), min(max(q.x, q.y), q.z));
    const float depth = side * (1.0f / 6.0f - median);
    if (depth > distance) {
      distance = depth;
      deciding_level = (float)level;
    }
    q *= 3.0f;
    side *= 1.0f / 3.0f;
  }
  return make_fractal_probe(plain_divide(deciding_level, max(levels, 1.0f)), distance);
}
#endif
