// Row 0: the radii divided by the smallest, and the smallest.

#ifdef DESCRIBE_SHAPES
Type ellipsoid_type() {
  return {"ellipsoid",
          "A stretched ball. Unlike a scaled sphere it has a true distance, so shells and blends stay even.",
          {{"radii", per_axis(positive()), Vec3(1, 0.5, 0.75), "Along each axis."}}};
}

void ellipsoid_pack(const Table& node, Packer& pack) {
  const Vec3 radii = node["radii"].vec3();
  const double least = smallest(radii);
  pack.numbers(radii.x / least, radii.y / least, radii.z / least, least * pack.scale);
  pack.core = Box::centred(radii);
}
#else
enum { ellipsoid_field = FIELD_CONVEX };

/// The normal at the nearest point is p / (u + r² - 1), for the u that puts that point on the surface (Eberly,
/// "Distance from a Point to an Ellipse, an Ellipsoid, or a Hyperellipsoid"). Newton's method on the reciprocal of that
/// condition rises to u without overshooting.
FUNCTION float4 ellipsoid_probe(GLOBAL const float4* rows, float3 p) {
  const float3 radii = xyz(rows[0]);
  const float least_radius = rows[0].w;
  const float3 excess = radii * radii - 1.0f;
  const float3 q = max(fabs(p) / least_radius, 1e-6f);
  float u = max3(radii * q - excess);
  for (int step = 0; step < 10; ++step) {
    const float3 inverse = 1.0f / (u + excess);
    const float3 w = radii * q * inverse;
    const float squared = dot(w, w);
    if (squared < 1.00001f) break;
    u += (sqrt(squared) - 1.0f) * squared / dot(w * w, inverse);
  }
  const float3 n = unit(q / (u + excess));
  // The distance to the tangent plane with this normal, which is never too large.
  const float distance = (dot(n, q) - norm(radii * n)) * least_radius;
  return make_probe(vec3(copysign(n.x, p.x), copysign(n.y, p.y), copysign(n.z, p.z)), distance);
}
#endif
