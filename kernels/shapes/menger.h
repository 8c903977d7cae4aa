// A cube less three bars through every cube of each level. Row 0: half its side, and the levels.

#ifdef DESCRIBE_SHAPES
Type menger_type() {
  return {"menger",
          "The Menger sponge.",
          {{"iterations", integer(0, 12), 4, "Levels of holes."}, {"size", positive(), 1, "The side of the cube."}}};
}

void menger_pack(const Table& node, Packer& pack) {
  pack.core = Box::centred(Vec3(node["size"].number() / 2));
  pack.numbers(pack.core.high.x * pack.scale, node["iterations"].number());
}
#else
enum { menger_field = FIELD_FRACTAL };

FUNCTION float4 menger_probe(GLOBAL const float4* rows, float3 p) {
  const float half_side = rows[0].x;
  const float levels = rows[0].y;
  float side = 2.0f * half_side;
  float distance = max3(fabs(p)) - half_side;
  float trap = 0.0f;
  for (int level = 1; level <= (int)levels; ++level) {
    const float3 q = fabs(p - side * floor(p / side + 0.5f));
    // A point lies in a bar where two of its coordinates are small, so the median decides.
    const float median = max(min(q.x, q.y), min(max(q.x, q.y), q.z));
    if (side / 6.0f - median > distance) {
      distance = side / 6.0f - median;
      trap = (float)level / levels;
    }
    side /= 3.0f;
  }
  return make_fractal_probe(trap, distance);
}
#endif
