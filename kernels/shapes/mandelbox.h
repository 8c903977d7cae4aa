// Lowe's box and ball folds. Row 0: the scale, the iterations, the fold scale, half the side of the cube that holds it.

#ifdef DESCRIBE_SHAPES
Type mandelbox_type() {
  return {"mandelbox",
          "The Mandelbox: 4 wide where `fold_scale` is negative, else 4 (s + 1) / (s - 1).",
          {{"iterations", integer(1, 1024), {}, "More gives finer detail; by default 12, and more in a close view."},
           {"fold_scale", number(-8, 8), -1.8, "Multiplies each fold; at least 1.1 from zero."}},
          [](const Table& node) {
            const bool expands = std::abs(node["fold_scale"].number()) >= 1.1;
            return expands ? Complaint{} : Complaint{"fold_scale", "must be -1.1 or less, or 1.1 or more"};
          }};
}

void mandelbox_pack(const Table& node, Packer& pack) {
  const double fold_scale = node["fold_scale"].number();
  const double half = fold_scale < 0 ? 2 : 2 * (fold_scale + 1) / (fold_scale - 1);
  pack.core = Box::centred(Vec3(half));
  // The estimate is ragged until orbits escape, so the count must soon get well ahead of the zoom.
  pack.numbers(pack.scale, pack.iterations(node, 12, 3 * iterations_to_triple(std::abs(fold_scale))), fold_scale, half);
}
#else
enum { mandelbox_field = FIELD_FRACTAL };

FUNCTION float4 mandelbox_probe(GLOBAL const float4* rows, float3 p) {
  const float4 row = rows[0];
  const float scale = row.x;
  const int iterations = (int)row.y;
  const float fold_scale = row.z;
  const float bound = row.w;
  const float3 c = p * plain_divide(1.0f, scale);
  float3 z = c;
  float trap = 4.0f;
  float stretch = 1.0f;
  // Far out the box fold hardly changes a length, so the one that the ball fold needs also tells of an escape.
  const float escaped = square(plain_divide(1e3f, fold_scale));
  float squared = 0.0f;
  for (int left = iterations; left > 0 && squared < escaped && stretch < FAR; --left) {
    z = 2.0f * min(max(z, -1.0f), 1.0f) - z;
    squared = dot(z, z);
    const float factor = plain_divide(fold_scale, min(max(squared, 0.25f), 1.0f));
    z = z * factor + c;
    stretch = stretch * fabs(factor) + 1.0f;
    trap = min(trap, squared);
  }
  const float estimate = plain_divide(0.8f * (plain_sqrt(dot(z, z)) - bound), stretch);
  return probe_fractal(estimate, plain_sqrt(trap), max3(fabs(c)) - bound, bound, scale);
}
#endif
