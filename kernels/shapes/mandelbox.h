// Lowe's box and ball folds. Row 0: the scale, the iterations, the fold scale, half the side of the cube that holds it.

#ifdef DESCRIBE_SHAPES
Type mandelbox_type() {
  return {"mandelbox",
          "The Mandelbox: 4 wide where `fold_scale` is negative, else 4 (s + 1) / (s - 1).",
          {{"iterations", integer(1, 64), 12, "More gives finer detail."},
           {"fold_scale", number(-8, 8), -1.8, "Multiplies each fold; at least 1.1 from zero."}},
          [](const Table& node) {
            const bool expands = std::abs(node["fold_scale"].number()) >= 1.1;
            return expands ? Complaint{} : Complaint{"fold_scale", "must be -1.1 or less, or 1.1 or more"};
          }};
}

void mandelbox_pack(const Table& node, Packer& pack) {
  const double fold_scale = node["fold_scale"].number();
  const double half = fold_scale < 0 ? 2 : 2 * (fold_scale + 1) / (fold_scale - 1);
  pack.numbers(pack.scale, node["iterations"].number(), fold_scale, half);
  pack.core = Box::centred(Vec3(half));
}
#else
enum { mandelbox_field = FIELD_FRACTAL };

FUNCTION float4 mandelbox_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float fold_scale = row.z;
  const float bound = row.w;
  const float3 c = p / scale;
  float3 z = c;
  float trap = 4.0f;
  float stretch = 1.0f;
  for (int i = 0; i < iterations && dot(z, z) < 1e6f && stretch < 1e15f; ++i) {
    z = 2.0f * clamp(z, -1.0f, 1.0f) - z;
    const float squared = dot(z, z);
    const float factor = fold_scale / clamp(squared, 0.25f, 1.0f);
    z = z * factor + c;
    stretch = stretch * fabs(factor) + 1.0f;
    trap = min(trap, squared);
  }
  return probe_fractal(0.8f * (norm(z) - bound) / stretch, sqrt(trap), max3(fabs(c)) - bound, bound, scale);
}
#endif
