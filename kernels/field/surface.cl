// The normal and the material where a ray has hit: one more pass over the tape.

#include "kernels/field/intersect.cl"
#include "kernels/field/sample.cl"

typedef struct {
  float3 position;
  float3 normal;  // Towards the side that the ray came from.
  Material material;
  uint row;
  /// How far the position lies before the surface, and how far a new ray must start from that.
  float height, clearance;
  float resolution;
} Surface;

FUNCTION bool is_beyond(Records records, Tape tape, uint side, float3 p) {
  const Segment point = {p, (float3)(0.0f), 0.0f};
  return line_start(bound_field(records, tape, side, point, 0.0f, FAR, 0.0f, ALL_KINDS).line) < 0.0f;
}

/// In resolutions, how far apart the lines of `normal_of_jump` are; and at least in rounding errors.
#define JUMP_SPACING 2.0f
#define LEAST_JUMP_SPACING 128.0f
/// It follows each for 2⁵ spacings at most, and finds the surface to 2⁻⁷ of one.
enum { MOST_DOUBLINGS = 6, FINEST_HALVING = 7 };

/// How far along `direction` the line through `start` meets the surface, in steps of `direction`; FAR if it does not.
FUNCTION float depth_of_jump(Records records, Tape tape, uint side, float3 start, float3 direction) {
  float near = 0.0f;
  float far = FAR;
  float next = 0.0f;
  bool starts_beyond = false;
#pragma unroll 1
  while (fabs(far - near) * (1 << FINEST_HALVING) > 1.0f) {
    const bool beyond = is_beyond(records, tape, side, start + next * direction);
    if (next == 0.0f) starts_beyond = beyond;
    if (beyond == starts_beyond) near = next;
    if (beyond != starts_beyond) far = next;
    if (far == FAR && fabs(next) >= 1 << (MOST_DOUBLINGS - 1)) return FAR;
    next = far < FAR ? 0.5f * (near + far) : next != 0.0f ? 2.0f * next : starts_beyond ? -0.125f : 0.125f;
  }
  return next;
}

/// Where a function jumps its gradient says nothing of the wall. This finds the wall again along two lines beside the
/// ray, by the sign alone. They may pass through a thin sheet, which gets the `fallback`.
FUNCTION float3 normal_of_jump(Records records, Tape tape, uint side, float3 p, float3 direction, float spacing,
                               float3 fallback) {
  const float3 across =
      unit(cross(direction, fabs(direction.y) < 0.9f ? vec3(0.0f, 1.0f, 0.0f) : vec3(1.0f, 0.0f, 0.0f)));
  float3 normal = -direction;
  float middle = 0.0f;
#pragma unroll 1
  for (int line = 0; line < 5; ++line) {
    const float3 beside =
        line == 0 ? (float3)(0.0f) : ((line & 1) ? 1.0f : -1.0f) * (line < 3 ? across : cross(direction, across));
    const float depth = depth_of_jump(records, tape, side, p + spacing * beside, spacing * direction);
    if (depth == FAR && !(line & 1)) return fallback;
    if (depth == FAR) continue;  // At an edge, the line on the other side serves.
    if (line == 0) middle = depth;
    normal += (depth - middle) * beside;
    if (line & 1) ++line;
  }
  return unit(normal);
}

/// No surface that a ray has entered faces away from it by more than this cosine.
#define MOST_FACING_AWAY 0.1f

FUNCTION Surface shade_hit(World world, const Ray* ray, Hit hit) {
  Surface surface;
  surface.position = ray->origin + ray->direction * hit.t;
  surface.resolution = ray_resolution(ray, hit.t);
  Sample sample;
  const bool jumps = SCENE_JUMPS && hit.found == FOUND_JUMP;
  // Before a jump, any other shape may have the lesser value.
  const float3 sampled =
      jumps && hit.side != FROM_INSIDE ? ray->origin + ray->direction * hit.beyond : surface.position;
  surface.material =
      sample_field(world.records, world.pool + hit.tape, sampled, surface.resolution, ON_SURFACE, &sample);
  const float squared = dot(probe_gradient(sample.probe), probe_gradient(sample.probe));
  const float facing = (hit.side == FROM_INSIDE ? -1.0f : 1.0f) * rsqrt(squared + SLIVER);
  surface.normal = squared > SLIVER ? probe_gradient(sample.probe) * facing : -ray->direction;
  surface.row = sample.row;
  const float rounding = 2.0f * sample.rounding + ROUNDING_ERROR * fabs(hit.t);
  surface.position -= ray->direction * rounding;  // Out of a corner, which no one normal leads out of.
  surface.clearance = 0.5f * surface.resolution + rounding;
  surface.height = clamp(probe_value(sample.probe) * facing, -4.0f * surface.clearance, 4.0f * surface.clearance);
  const bool faces_away = hit.found == FOUND_SIGN && dot(surface.normal, ray->direction) > MOST_FACING_AWAY;
  // The far face of a sheet that is thinner than the differences are wide.
  if (faces_away) {
    surface.normal = -surface.normal;
    surface.height = 0.0f;
  }
  if (jumps || (SCENE_JUMPS && hit.found == FOUND_SIGN && (faces_away || squared <= SLIVER))) {
    const float spacing = max(JUMP_SPACING * surface.resolution, LEAST_JUMP_SPACING * sample.rounding);
    surface.normal = normal_of_jump(world.records, world.pool + hit.tape, hit.side & FROM_INSIDE, surface.position,
                                    ray->direction, spacing, surface.normal);
    surface.height = 0.0f;
  }
  return surface;
}
